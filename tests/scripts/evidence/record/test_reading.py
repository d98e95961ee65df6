"""A part of the experiment is what the real model gives today. If not, record it again."""

from pytest import approx

from recordings import recording
from scripts.evidence.record import reading
from tests.recorded import close


def test_reading():
    kept = recording("reading")
    assert reading.words(reading.GARDEN_PATHS[:1]) == [close(kept["comma"][0])]
    pairs = reading.minimal_pairs(nouns_match=False)[:2]
    assert reading.margins(pairs) == approx(kept["nouns_differ"][:2], abs=0.01)
