"""A part of the experiment is what the real model gives today. If not, record it again."""

from recordings import recording
from scripts.evidence.record import long_context
from tests.recorded import close


def test_long_context():
    kept = recording("long_context")["documents"][0]
    fresh = long_context.measure(long_context.documents()[0], long_context.NAMES[0])
    keys = ["long", "short", "name_long", "name_short"]
    assert [fresh[key] for key in keys] == close(kept[key] for key in keys)
