"""A part of the experiment is what the real model gives today. If not, record it again."""

from recordings import recording
from scripts.evidence.record import filtering
from tests.recorded import SMALL, assert_first_of_each_group


def test_filtering():
    assert_first_of_each_group(filtering.pile(), SMALL, recording("filtering")["pile"])
    assert filtering.classify() == recording("filtering")["classifier"]
