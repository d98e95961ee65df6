"""A part of the experiment is what the real model gives today. If not, record it again."""

from recordings import recording
from scripts.evidence.record import ladder
from scripts.evidence.record.shared.tallies import scored
from tests.recorded import TINY, close


def test_ladder():
    kept = recording("ladder")
    assert scored(ladder.test_set()[-2:], TINY) == close(kept["models"][TINY]["documents"][-2:])
    assert ladder.sizes(TINY).items() <= kept["models"][TINY].items()
    assert ladder.compressed_bytes("bzip2") == kept["compressed_bytes"]["bzip2"]
