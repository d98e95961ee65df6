"""Our smoothing beside NLTK's and KenLM's. Each difference is isolated by a test of its own."""

import math
from functools import cache

import pytest
from pytest import approx

from experiments import book
from experiments.small_corpus import train
from perplexity_guide.teaching.ngram import END, START, NgramModel
from perplexity_guide.teaching.smoothing import AbsoluteDiscounting, KneserNey, stupid_backoff
from recordings import recording

KENLM = recording("smoothing")


def nltk_model(name, sentences, order, **options):
    """An NLTK model on our n-grams: one start token, one end token, and no unigram <s>."""
    from nltk import everygrams, lm

    padded = [[START, *sentence, END] for sentence in sentences]
    peer = getattr(lm, name)(order=order, **options)
    grams = [[g for g in everygrams(s, max_len=order) if g != (START,)] for s in padded]
    peer.fit(grams, [token for sentence in padded for token in sentence])
    return peer


@pytest.mark.models
@pytest.mark.parametrize("order", [2, 3, 4])
def test_nltk_agrees_on_a_closed_vocabulary(order):
    sentences = book.sentences("train")[:40]
    ours = NgramModel(sentences, order, unknown=False)
    unseen = [[word for word in s if word in ours.vocabulary] for s in book.sentences("test")[:8]]
    grams = [g for s in [*sentences[:4], *unseen] for g in ours.grams(s) if g[1] != START]
    assert {ours.counts[gram] > 0 for gram in grams} == {True, False}
    for name, score, options in [
        ("AbsoluteDiscountingInterpolated", AbsoluteDiscounting(0.6).prob, {"discount": 0.6}),
        ("KneserNeyInterpolated", KneserNey(0.6).prob, {"discount": 0.6}),
        ("StupidBackoff", stupid_backoff, {}),
    ]:
        peer = nltk_model(name, sentences, order, **options)
        expected = [peer.score(gram[-1], gram[:-1]) for gram in grams]
        assert [score(ours.statistics, gram) for gram in grams] == approx(expected), name


@pytest.mark.models
def test_nltk_does_not_discount_unigrams_so_an_unknown_word_gets_zero():
    assert nltk_model("KneserNeyInterpolated", train, 2).score("coffee", ["like"]) == 0
    ours = NgramModel(train, smoothing=KneserNey())
    assert ours.prob("coffee", ["like"]) == approx(1 / 2 * (0.75 * 10 / 16) / 11)


@pytest.mark.models
def test_nltks_own_padding_gives_probability_to_the_start_token():
    from nltk.lm import KneserNeyInterpolated
    from nltk.lm.preprocessing import padded_everygram_pipeline

    peer = KneserNeyInterpolated(3, discount=0.75)
    peer.fit(*padded_everygram_pipeline(3, train))
    assert peer.score(START, ["we", "like"]) > 0
    assert KneserNeyInterpolated(3).estimator.discount == 0.1


class ModifiedKneserNey(KneserNey):
    """Our method with one change: each order has three discounts, for counts of 1, 2 and more."""

    def __init__(self, discounts):
        self.discounts = discounts
        self.freed = cache(self.freed)

    def taken(self, counts, gram):
        return [0, *self.discounts[len(gram) - 1]][min(counts.grams[gram], 3)]

    def freed(self, counts, context):
        return sum(self.taken(counts, (*context, token)) for token in counts.followers[context])

    def interpolate(self, counts, gram, lower):
        if not (total := counts.totals[gram[:-1]]):
            return lower
        kept = counts.grams[gram] - self.taken(counts, gram)
        return (kept + self.freed(counts, gram[:-1]) * lower) / total


def test_the_modified_method_with_equal_discounts_is_ours():
    ours = NgramModel(train, 3, smoothing=KneserNey(0.6))
    modified = ours.variant(smoothing=ModifiedKneserNey([[0.6] * 3] * 3))
    assert modified.target_probs(KENLM["test"]) == approx(ours.target_probs(KENLM["test"]))


@pytest.mark.parametrize("run", KENLM["small"])
def test_with_kenlms_discounts_every_token_gets_kenlms_probability(run):
    ours = NgramModel(train, len(run["discounts"]), smoothing=ModifiedKneserNey(run["discounts"]))
    found = [math.log10(p) for p in ours.target_probs(KENLM["test"])]
    assert found == approx(run["log10_probs"], abs=1e-5)


def test_on_the_book_kenlm_differs_by_its_discounts_alone():
    run, single, test = KENLM["book"], KENLM["single_discount"], book.sentences("test")
    ours = NgramModel(book.sentences("train"), 3, smoothing=ModifiedKneserNey(run["discounts"]))
    predictions = [p for sentence in test for p in ours.predictions(sentence)]
    known = [math.log10(p.prob) for p in predictions if p.known]
    assert run["summary"] == approx(
        {
            "Perplexity including OOVs": ours.perplexity(test),
            "Perplexity excluding OOVs": 10 ** (-sum(known) / len(known)),
            "OOVs": len(predictions) - len(known),
            "Tokens": len(predictions),
        },
        rel=1e-5,
    )
    one_discount = ours.variant(smoothing=KneserNey(single["discount"]))
    assert one_discount.perplexity(test) == approx(single["perplexity"])
