"""What uses/detection.md says holds in its results."""

from statistics import median

from lessons.uses import detection


def test_the_detector_is_perfect_only_on_the_texts_that_set_its_threshold():
    groups = detection.HUMAN | detection.SAMPLED
    rates = {name: detection.flagged(group) / len(group) for name, group in groups.items()}
    assert (rates["novel"], rates["0.8"]) == (0, 1)
    assert min(rates["speech"], rates["licence"]) > 0.5 > rates["1.0"]
    medians = [median(group) for group in detection.SAMPLED.values()]
    assert medians == sorted(medians)
