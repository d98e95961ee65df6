"""What uses/contamination.md says holds in its results."""

from experiments.estimates import total
from lessons.uses import contamination


def test_only_the_old_licence_falls_steeply_with_size():
    falls = {text: contamination.fall(text) for text in contamination.TEXTS}
    licence = falls.pop("old licence")
    assert all(1 < fall.low < fall.high < licence.low for fall in falls.values())
    assert falls["old novel"].value <= falls["new licence"].value


def test_a_new_text_scores_lowest_and_an_old_one_highest():
    largest = contamination.PASSAGES[contamination.LARGEST]
    order = sorted(largest, key=lambda text: total(largest[text]).perplexity)
    assert order == ["new notices", "old licence", "new licence", "old novel"]
