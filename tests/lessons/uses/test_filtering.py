"""What uses/filtering.md says holds in its results."""

from lessons.uses import filtering


def test_the_filter_keeps_repetition_and_drops_scots():
    kept = {kind for kind in filtering.PILE if filtering.kept(kind)}
    assert kept == {"speech", "English notes", "repeated line"}
    assert all(filtering.kept(kind) == 8 for kind in kept)
    assert min(filtering.PILE, key=lambda kind: max(filtering.PILE[kind])) == "repeated line"
