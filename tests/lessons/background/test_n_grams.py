"""What background/n-grams.md says holds in its results."""

import math
from collections import Counter
from itertools import islice

import pytest

from experiments import book
from lessons.background import n_grams
from perplexity_guide.ngram import NgramModel

CORPUS = [line.split() for line in ("a b", "a b", "a c b", "c a", "b")]


@pytest.mark.parametrize("order", [1, 2, 3])
def test_a_sentence_is_sampled_as_often_as_the_model_predicts(order):
    draws = 10_000
    counts = Counter(map(tuple, islice(n_grams.sampled_sentences(CORPUS, order), draws)))
    model = NgramModel(CORPUS, order, unknown=False)
    assert model.perplexity(counts) < math.inf
    for sentence, count in counts.most_common(4):
        assert count / draws == pytest.approx(math.prod(model.target_probs([sentence])), abs=0.015)


def test_the_pages_samples_of_order_4_are_in_the_book():
    text = "\n".join(" ".join(sentence) for sentence in book.sentences("train"))
    assert [sample in text for order, sample in n_grams.sample_rows() if order == "4"] == [True] * 2
