"""A part of the experiment is what the real model gives today. If not, record it again."""

from recordings import recording
from scripts.evidence.record import detection
from tests.recorded import GPT2, assert_first_of_each_group


def test_detection():
    """Sampling differs between processors, so the recorded samples are scored again."""
    kept, human = recording("detection"), detection.human()
    assert_first_of_each_group(human, GPT2, kept["human"])
    samples = {
        temperature: [
            pair | {"completion": text} for pair, text in zip(human["novel"], texts, strict=True)
        ]
        for temperature, texts in kept["samples"].items()
    }
    assert_first_of_each_group(samples, GPT2, kept["sampled"])
