"""Tune an n-gram model's smoothing on held-out text.

A search tries hundreds of settings on one text. So each token's counts are looked up once, and
the two formulas of `NgramModel` are applied to whole arrays.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

import perplexity_guide as pg
from perplexity_guide.ngram import NgramModel
from perplexity_guide.teaching.ngram import Sentences

KS = (0, *(float(f"{digit}e{power}") for power in range(-5, 0) for digit in (1, 2, 5)), 1, 2, 5, 10)
WEIGHTS = (*(step / 20 for step in range(20)), 0.99, 1)


class Trial:
    """A text to try settings on, with the counts that a model has for each of its tokens."""

    def __init__(self, model: NgramModel, sentences: Sentences) -> None:
        grams = Counter(gram for sentence in sentences for gram in model.grams(sentence))
        self.orders = range(1, model.order + 1)
        self.size = len(model.vocabulary)
        self.repeats = np.array(list(grams.values()))
        count, total = model.counts.get, model.totals.get
        self.counts = {n: np.array([count(g[-n:], 0) for g in grams]) for n in self.orders}
        self.totals = {n: np.array([total(g[-n:-1], 0) for g in grams]) for n in self.orders}

    def add_k(self, order: int, k: float) -> float:
        """The text's perplexity under add-k."""
        total = self.totals[order] + k * self.size
        uniform = np.full(total.shape, 1 / self.size)
        return self._perplexity(np.divide(self.counts[order] + k, total, uniform, where=total > 0))

    def interpolated(self, weights: Sequence[float]) -> float:
        """The text's perplexity under interpolation, at the order of the number of weights."""
        probs = np.full(self.repeats.shape, 1 / self.size)
        for n, weight in enumerate(weights, start=1):
            own = self.counts[n] / np.maximum(self.totals[n], 1)
            probs = np.where(self.totals[n] > 0, weight * own + (1 - weight) * probs, probs)
        return self._perplexity(probs)

    def unseen(self, order: int) -> float:
        """The fraction of the text's n-grams that training never saw."""
        return float(np.average(self.counts[order] == 0, weights=self.repeats))

    def best_k(self, order: int) -> float:
        return min(KS, key=lambda k: self.add_k(order, k))

    def best_weights(self) -> tuple[float, ...]:
        """Choose each order's weight in turn, from order 1 up. None is 1, so nothing gets 0."""
        chosen: list[float] = []
        for _ in self.orders:
            scores = {weight: self.interpolated([*chosen, weight]) for weight in WEIGHTS[:-1]}
            chosen.append(min(scores, key=scores.__getitem__))
        return tuple(chosen)

    def _perplexity(self, probs: NDArray[np.float64]) -> float:
        return float(2 ** np.average(pg.surprisal(probs), weights=self.repeats))
