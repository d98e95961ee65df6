"""N-gram language models, which estimate a token's probability from counts in a corpus.

>>> train = [s.split() for s in ("the cat sat", "the dog sat", "the cat ran")]
>>> model = NgramModel(train, order=2, k=0.5, unknown=False)
>>> round(model.perplexity([["the", "dog", "ran"]]), 3)
3.478
"""

import copy
from collections import Counter
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import NamedTuple

from perplexity_guide.core.measures import perplexity
from perplexity_guide.teaching.counts import END, START, UNK, Counts, Gram
from perplexity_guide.teaching.smoothing import AddK, Interpolation, Smoothing

__all__ = ["END", "START", "UNK", "Gram", "NgramModel", "Prediction", "Sentences"]

Sentences = Iterable[Sequence[str]]


class Prediction(NamedTuple):
    """One observed token's probability, and whether it and its context occurred in training.

    >>> NgramModel([["a", "b"]]).predictions(["z"])[0]
    Prediction(context=('<s>',), token='z', prob=0.0, known=False, context_seen=True)
    """

    context: Gram
    token: str
    prob: float
    known: bool
    context_seen: bool


class NgramModel:
    """An n-gram model trained on `sentences`, each of which is a list of tokens.

    A token is predicted from the `order - 1` tokens before it. Pass `k` for add-k smoothing,
    `weights` (one for each order from 1 up) for linear interpolation, or another method as
    `smoothing`. With none of them, the probabilities are maximum likelihood estimates.

    The vocabulary is the tokens seen at least `min_count` times, or else those of `vocabulary`,
    with `</s>` and, unless `unknown` is false, `<unk>`.

    >>> NgramModel([["a", "b"], ["a", "c"]], min_count=2).vocabulary
    ('</s>', '<unk>', 'a')
    """

    order: int
    k: float
    weights: tuple[float, ...]
    smoothing: Smoothing

    def __init__(
        self,
        sentences: Sentences,
        order: int = 2,
        *,
        k: float = 0,
        weights: Sequence[float] = (),
        smoothing: Smoothing | None = None,
        min_count: int = 1,
        vocabulary: Iterable[str] | None = None,
        unknown: bool = True,
    ) -> None:
        self._set(order, k, weights, smoothing)
        sentences = [_tokens(sentence) for sentence in sentences]
        if vocabulary is None:
            seen = Counter(token for sentence in sentences for token in sentence)
            vocabulary = (token for token in seen if seen[token] >= min_count)
        self._known = {*vocabulary, END, UNK} if unknown else {*vocabulary, END}
        self.vocabulary = tuple(sorted(self._known))
        """Every token that the model can predict. Its length is V."""

        self.counts: Counter[Gram] = Counter()
        """The count of each n-gram in the training set, for n from 1 to `order`."""
        for sentence in sentences:
            padded = self._pad(sentence)
            for n in range(1, order + 1):
                self.counts.update(
                    zip(*(padded[i:] for i in range(order - n, order)), strict=False)
                )
        self.statistics = Counts(self.counts, len(self.vocabulary))
        """Those counts and the sums derived from them, as a smoothing method reads them."""
        self.totals = self.statistics.totals
        """How often each context was followed by a token."""
        if not sentences:
            raise ValueError("there are no sentences to train on")
        if (UNK,) in self.counts and UNK not in self._known:
            raise ValueError("a training token is outside the vocabulary, and unknown is false")

    def _prob(self, gram: Gram) -> float:
        if gram[-1] not in self._known:
            return 0.0
        return self.smoothing.prob(self.statistics, gram)

    def prob(self, token: str, context: Sequence[str] = ()) -> float:
        """P(token | context), where the context is the sentence so far.

        >>> NgramModel([["a", "b"], ["a", "c"]], k=1).prob("b", ["a"])  # (1 + 1) / (2 + 5)
        0.2857142857142857
        """
        return self._prob((*self._last(context), token if token in self._known else UNK))

    def distribution(self, context: Sequence[str] = ()) -> dict[str, float]:
        """P(token | context) for every token of the vocabulary.

        >>> NgramModel([["a", "b"], ["a", "c"]]).distribution(["a"])
        {'</s>': 0.0, '<unk>': 0.0, 'a': 0.0, 'b': 0.5, 'c': 0.5}
        """
        last = self._last(context)
        return {token: self._prob((*last, token)) for token in self.vocabulary}

    def grams(self, sentence: Sequence[str]) -> list[Gram]:
        """The n-grams that are scored in a sentence: one for each token, and one for the end.

        >>> NgramModel([["a", "b"]], order=3).grams(["a", "z"])
        [('<s>', '<s>', 'a'), ('<s>', 'a', '<unk>'), ('a', '<unk>', '</s>')]
        """
        padded = self._pad(_tokens(sentence))
        return list(zip(*(padded[i:] for i in range(self.order)), strict=False))

    def predictions(self, sentence: Sequence[str]) -> list[Prediction]:
        """The model's prediction for each token of a sentence, including its end token.

        >>> model = NgramModel([["a", "b"], ["a", "c"]])
        >>> [(p.token, p.prob) for p in model.predictions(["a", "b"])]
        [('a', 1.0), ('b', 0.5), ('</s>', 1.0)]
        """
        return [
            Prediction(
                gram[:-1], token, self._prob(gram), token in self._known, gram[:-1] in self.totals
            )
            for gram, token in zip(self.grams(sentence), [*sentence, END], strict=True)
        ]

    def target_probs(self, sentences: Sentences) -> list[float]:
        """The probability of each observed token, in all the sentences.

        >>> NgramModel([["a", "b"], ["a", "c"]]).target_probs([["a", "c"]])
        [1.0, 0.5, 1.0]
        """
        return [self._prob(gram) for sentence in sentences for gram in self.grams(sentence)]

    def perplexity(self, sentences: Sentences) -> float:
        """The perplexity of all the sentences' tokens, pooled.

        >>> NgramModel([["a", "b"], ["a", "c"]]).perplexity([["a", "z"]])
        inf
        """
        return perplexity(self.target_probs(sentences))

    def impossible(self, sentences: Sentences) -> list[Prediction]:
        """The predictions with probability 0, any of which makes the perplexity infinite.

        >>> [(p.context, p.token) for p in NgramModel([["a", "b"]]).impossible([["a", "z"]])]
        [(('a',), 'z')]
        """
        return [p for sentence in sentences for p in self.predictions(sentence) if p.prob == 0]

    def variant(
        self,
        order: int | None = None,
        *,
        k: float = 0,
        weights: Sequence[float] = (),
        smoothing: Smoothing | None = None,
    ) -> "NgramModel":
        """The same counts with other smoothing, or at a lower order. Nothing is counted again.

        >>> NgramModel([["a", "b"], ["a", "c"]]).variant(order=1).prob("a")  # 2 tokens of 6
        0.3333333333333333
        """
        other = copy.copy(self)
        other._set(self.order if order is None else order, k, weights, smoothing)
        if other.order > self.order:
            raise ValueError(f"a model of order {self.order} has no variant of order {order}")
        return other

    def _last(self, context: Sequence[str]) -> Gram:
        return tuple(self._pad(_tokens(context))[-self.order : -1])

    def _pad(self, tokens: Sequence[str]) -> list[str]:
        known = self._known
        return [START] * (self.order - 1) + [t if t in known else UNK for t in tokens] + [END]

    def _set(
        self, order: int, k: float, weights: Sequence[float], smoothing: Smoothing | None
    ) -> None:
        if not isinstance(order, Integral) or order < 1:
            raise ValueError(f"the order must be a whole number of at least 1, not {order}")
        self.order, self.k, self.weights = order, k, tuple(weights)
        if self.weights and k:
            raise ValueError("smooth with k or with weights, not with both")
        if smoothing is not None and (self.weights or k):
            raise ValueError("pass smoothing alone, without k or weights")
        if smoothing is not None and (
            isinstance(smoothing, type) or not hasattr(smoothing, "prob")
        ):
            raise ValueError(f"smoothing must be a method such as KneserNey(), not {smoothing!r}")
        if len(self.weights) not in (0, order):
            raise ValueError(f"order {order} needs {order} weights from 0 to 1, not {weights}")
        self.smoothing = smoothing or (Interpolation(self.weights) if self.weights else AddK(k))


def _tokens(sentence: Sequence[str]) -> list[str]:
    """Refuse a string or an already padded sentence, which would give a wrong perplexity."""
    if isinstance(sentence, str):
        raise ValueError(
            f"expected a list of tokens, not the string {sentence[:40]!r}: "
            "a sentence is a list of tokens, and a text is a list of sentences"
        )
    tokens = list(sentence)
    if START in tokens or END in tokens:
        raise ValueError(f"leave {START} and {END} out of a sentence: the model adds them")
    return tokens
