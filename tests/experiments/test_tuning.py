import pytest
from hypothesis import given
from hypothesis import strategies as st

from experiments.tuning import Trial
from perplexity_guide.ngram import NgramModel

corpus = st.lists(st.lists(st.sampled_from("abcde"), max_size=6), min_size=1, max_size=6)
weight = st.integers(0, 100).map(lambda n: n / 100)
PETS = [line.split() for line in ("the cat sat", "the dog sat", "the cat ran")]


@given(corpus, corpus, st.lists(weight, min_size=1, max_size=4), weight)
def test_the_array_formulas_are_the_model_s(train, test, weights, k):
    trial, order = Trial(NgramModel(train, 4), test), len(weights)
    expected = NgramModel(train, order, weights=weights).perplexity(test)
    assert trial.interpolated(weights) == pytest.approx(expected)
    assert trial.add_k(order, k) == pytest.approx(NgramModel(train, order, k=k).perplexity(test))


def test_one_bigram_of_four_is_new():
    assert Trial(NgramModel(PETS), [["the", "dog", "ran"]]).unseen(2) == 1 / 4


def test_training_text_asks_for_the_least_smoothing_allowed():
    trial = Trial(NgramModel(PETS), PETS)
    assert trial.best_k(2) == 0
    assert trial.best_weights() == (0.99, 0.99)


def test_text_unlike_training_asks_for_the_most():
    trial = Trial(NgramModel(PETS), [["wolf"] * 20])
    assert trial.best_k(1) == 10
    assert trial.best_weights() == (0, 0)
