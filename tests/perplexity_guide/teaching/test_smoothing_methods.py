import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from experiments.small_corpus import bigram, train
from perplexity_guide.teaching.ngram import START, UNK, NgramModel
from perplexity_guide.teaching.smoothing import (
    AbsoluteDiscounting,
    AddK,
    Backoff,
    Interpolation,
    KneserNey,
    stupid_backoff,
)

sentence = st.lists(st.sampled_from(["a", "b", "c", "d", "猫", UNK]), max_size=6)
corpus = st.lists(sentence, min_size=1, max_size=8)
methods = st.sampled_from([AbsoluteDiscounting, KneserNey, Backoff])
discounts = st.floats(0.001, 0.999)


@given(corpus, st.integers(1, 4), st.integers(1, 3), methods, discounts, sentence)
def test_every_distribution_is_positive_and_sums_to_one(text, order, min_count, method, d, other):
    model = NgramModel(text, order, min_count=min_count, smoothing=method(d))
    seen = [[token for token in context if token != START] for context in model.totals]
    for context in [*seen, other, [*other, "new"]]:
        probs = model.distribution(context).values()
        assert min(probs) > 0
        assert sum(probs) == approx(1)


@pytest.mark.parametrize("method", [AbsoluteDiscounting, KneserNey])
@pytest.mark.parametrize("discount", [0, 1])
def test_the_extreme_discounts_still_give_a_distribution(method, discount):
    model = NgramModel(train, 3, smoothing=method(discount))
    for context in ([], ["we"], ["we", "like"], ["tea", "like"]):
        assert sum(model.distribution(context).values()) == approx(1)


@pytest.mark.parametrize(
    ("method", "ice", "cream", "tea"),
    [
        (AbsoluteDiscounting, 5 / 12 + 1 / 18, 1 / 18, 1 / 27),
        (KneserNey, 5 / 12 + 1 / 16, 1 / 32, 1 / 16),
        (Backoff, 5 / 12, 3 / 46, 1 / 23),
    ],
)
def test_probabilities_worked_by_hand(method, ice, cream, tea):
    after_like = bigram.variant(smoothing=method()).distribution(["like"])
    assert [after_like[word] for word in ("ice", "cream", "tea")] == approx([ice, cream, tea])


@pytest.mark.parametrize("method", [AbsoluteDiscounting, KneserNey])
def test_further_start_tokens_do_not_discount_the_first_word_again(method):
    expected = NgramModel(train, 2, smoothing=method()).distribution()
    assert NgramModel(train, 4, smoothing=method()).distribution() == approx(expected)


def test_after_an_unseen_context_backoff_is_the_order_below():
    trigram, below = (NgramModel(train, order, smoothing=Backoff()) for order in (3, 2))
    assert trigram.distribution(["tea", "like"]) == approx(below.distribution(["like"]))


def test_backoff_frees_nothing_when_every_token_has_followed_the_context():
    model = NgramModel([["a", "a", "a"]], smoothing=Backoff(), unknown=False)
    assert model.distribution(["a"]) == approx({"a": 2 / 3, "</s>": 1 / 3})


@given(corpus, corpus, st.integers(1, 4), methods, discounts)
def test_one_method_serves_several_models_and_their_variants(text, test, order, method, d):
    shared = method(d)
    NgramModel(test, 4, smoothing=shared).target_probs(text)
    variant = NgramModel(text, 4).variant(order, smoothing=shared)
    fresh = NgramModel(text, order, smoothing=method(d))
    assert variant.target_probs(test) == approx(fresh.target_probs(test))


def test_k_and_weights_are_short_for_their_methods():
    test = [["they", "drink", "jam"]]
    for short, method in [({"k": 2}, AddK(2)), ({"weights": [1, 0.3]}, Interpolation([1, 0.3]))]:
        expected = bigram.variant(**short).target_probs(test)
        assert bigram.variant(smoothing=method).target_probs(test) == expected


def test_stupid_backoff_scores_sum_to_more_than_one():
    scores = [stupid_backoff(bigram.statistics, ("like", word)) for word in bigram.vocabulary]
    assert sum(scores) == approx(1 + 0.4 * 23 / 27)
    assert stupid_backoff(bigram.statistics, ("like", "coffee")) == 0


def test_stupid_backoff_applies_its_factor_at_each_step():
    counts = NgramModel([["a", "b", "c"]], order=3).statistics
    assert stupid_backoff(counts, ("c", "b", "a"), factor=0.5) == 0.5 * 0.5 * 1 / 4


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: KneserNey(1.5), "from 0 to 1"),
        (lambda: KneserNey(math.nan), "from 0 to 1"),
        (lambda: AbsoluteDiscounting(-0.1), "from 0 to 1"),
        (lambda: Backoff(0), "above 0 and below 1"),
        (lambda: Backoff(1), "above 0 and below 1"),
        (lambda: Interpolation([2]), "from 0 to 1"),
        (lambda: bigram.variant(smoothing=Interpolation([0.5])).prob("we"), "needs 2 weights"),
        (lambda: bigram.variant(k=1, smoothing=KneserNey()), "^pass smoothing alone"),
        (lambda: bigram.variant(weights=[1, 1], smoothing=KneserNey()), "^pass smoothing alone"),
        (lambda: bigram.variant(smoothing=KneserNey), r"such as KneserNey\(\)"),
        (lambda: bigram.variant(smoothing="kneser-ney"), r"such as KneserNey\(\)"),
        (lambda: bigram.variant(smoothing=stupid_backoff), r"such as KneserNey\(\)"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
