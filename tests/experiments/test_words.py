"""The book's word models, held to nltk.lm, and the claims that the page makes about them."""

import math
from functools import cache

import pytest
from nltk.lm import MLE, Lidstone, NgramCounter, Vocabulary
from nltk.lm.api import Smoothing
from nltk.lm.models import InterpolatedLanguageModel
from nltk.util import ngrams

from experiments import book, words
from perplexity_guide.teaching.ngram import END, START, UNK


def scored(sentence, order):
    """NLTK's n-grams under our conventions: one end token, and no start token as a target."""
    return list(ngrams([START] * (order - 1) + [*sentence, END], order))


@cache
def peer_counts():
    train = book.sentences("train")
    vocabulary = Vocabulary((w for s in train for w in (*s, END)), unk_cutoff=2, unk_label=UNK)
    counter = NgramCounter(scored(vocabulary.lookup(s), n) for s in train for n in words.ORDERS)
    return {"vocabulary": vocabulary, "counter": counter}


def peer_perplexity(peer, split):
    """Look words up before padding: NLTK would otherwise need <s> in V, or read it as unknown."""
    grams = [g for s in book.sentences(split) for g in scored(peer.vocab.lookup(s), peer.order)]
    return 2 ** -(sum(math.log2(peer.unmasked_score(g[-1], g[:-1])) for g in grams) / len(grams))


class FixedWeights(Smoothing):
    """NLTK does the recursion over orders, and leaves each order's weight to a class like this."""

    def __init__(self, vocabulary, counter):
        super().__init__(vocabulary, counter)
        self.uniform = 1 / len(vocabulary)

    def unigram_score(self, word):
        weight = words.weights()[0]
        return weight * self.counts.unigrams.freq(word) + (1 - weight) * self.uniform

    def alpha_gamma(self, word, context):
        weight = words.weights()[len(context)]
        return weight * self.counts[context].freq(word), 1 - weight


@pytest.mark.parametrize("order", words.ORDERS)
def test_every_test_perplexity_agrees_with_nltk(order):
    result = words.result(order)
    peers = [
        Lidstone(1, order, **peer_counts()),
        Lidstone(result.k, order, **peer_counts()),
        InterpolatedLanguageModel(FixedWeights, order, **peer_counts()),
    ]
    expected = [peer_perplexity(peer, "test") for peer in peers]
    assert [result.add_one, result.add_k, result.interpolated] == pytest.approx(expected, rel=1e-9)
    ours = words.model().variant(order, k=result.k).perplexity(book.sentences("test"))
    assert ours == pytest.approx(expected[1], rel=1e-9)


def test_unsmoothed_training_perplexity_agrees_with_nltk():
    expected = peer_perplexity(MLE(3, **peer_counts()), "train")
    assert words.add_k_sweep(3).train[0] == pytest.approx(expected, rel=1e-9)
    assert words.interpolation_sweep(3).train[-1] == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("order", words.ORDERS)
@pytest.mark.parametrize("context", ["", "the white", "of the sperm", "whale of of", "a zeppelin"])
def test_the_tuned_distributions_sum_to_one(order, context):
    for smoothing in ({"k": words.result(order).k}, {"weights": words.weights()[:order]}):
        probs = words.model().variant(order, **smoothing).distribution(context.split())
        assert math.fsum(probs.values()) == pytest.approx(1, abs=1e-12)


def test_a_higher_order_helps_on_training_text_and_is_infinite_on_new_text():
    sweeps = [words.add_k_sweep(order) for order in words.ORDERS]
    train = [sweep.train[0] for sweep in sweeps]
    assert train == sorted(train, reverse=True)
    assert [math.isinf(sweep.held_out[0]) for sweep in sweeps] == [False, True, True, True]


def test_a_higher_order_hurts_add_k_and_helps_interpolation():
    results = [words.result(order) for order in words.ORDERS]
    assert sorted(results, key=lambda r: r.add_k) == results
    assert sorted(results, key=lambda r: -r.interpolated) == results


def test_unknown_words_make_held_out_text_cheap_for_the_unigram():
    assert words.oov_rate("validation") > words.oov_rate("train")
    assert words.add_k_sweep(1).held_out[0] < words.add_k_sweep(1).train[0]
