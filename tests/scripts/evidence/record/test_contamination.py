"""A part of the experiment is what the real model gives today. If not, record it again."""

from recordings import recording
from scripts.evidence.record import contamination
from tests.recorded import TINY, assert_first_of_each_group


def test_contamination():
    kept = recording("contamination")["models"][TINY]
    assert_first_of_each_group(contamination.texts(), TINY, kept)
