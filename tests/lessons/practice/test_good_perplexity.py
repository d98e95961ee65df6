"""What practice/good-perplexity.md says holds in its results."""

from pytest import approx

from experiments import ladder
from experiments.estimates import perplexity
from lessons.practice import good_perplexity


def test_the_text_changes_perplexity_more_than_the_intervals_allow():
    licence, speech, novel = map(perplexity, good_perplexity.BY_TEXT.values())
    assert licence.high < speech.low
    assert speech.high < novel.low


def test_every_model_of_the_ladder_scored_the_same_bytes():
    runs = [ladder.KNESER_NEY, *ladder.NEURAL.values()]
    assert len({tuple(document.bytes for document in run) for run in runs}) == 1
    assert len(good_perplexity.BITS) == 12


def test_baselines_are_near_2_bits_and_neural_models_beat_them():
    baselines = [good_perplexity.BITS[name] for name in ("xz", "bzip2", "Kneser-Ney")]
    assert baselines == approx([2, 2, 2], abs=0.25)
    assert max(good_perplexity.BITS[name] for name in ladder.NEURAL) < min(baselines)


def test_smollm_has_the_lower_perplexity_but_not_fewer_bits():
    assert good_perplexity.SMOL.perplexity < good_perplexity.SPEECH.perplexity
    assert good_perplexity.SMOL.tokens > good_perplexity.SPEECH.tokens
    assert good_perplexity.SMOL_RATIO.low < 1 < good_perplexity.SMOL_RATIO.value
