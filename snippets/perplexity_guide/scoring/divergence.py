"""Compare two models' next-token distributions at every target of the same windows."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from perplexity_guide.backends.protocol import Backend
from perplexity_guide.core.distributions import log_softmax
from perplexity_guide.core.tally import Tally
from perplexity_guide.reports.divergence import Divergence
from perplexity_guide.reports.report import Report
from perplexity_guide.scoring.stream import Rows, ScoredWindow, Scores

PADDING = re.compile(r"\[PAD\d+\]")  # what a GGUF file calls the unused rows of an output layer


def with_shorter_context(model: Backend, against: Backend) -> Backend:
    """The model that limits the window."""
    return min(model, against, key=lambda one: one.context or math.inf)


def check_same_tokenizer(model: Backend, against: Backend) -> None:
    """Refuse two models in which some token id does not stand for the same token."""
    a, b = (
        {
            i: name
            for i, name in one.tokenization.vocabulary().items()
            if not PADDING.fullmatch(name)
        }
        for one in (model, against)
    )

    def spelled_alike(token_id: int) -> bool:
        # A GGUF file may name a token differently, such as a run of spaces.
        ids = np.array([token_id], np.int32)
        return list(model.tokenization.spell(ids)) == list(against.tokenization.spell(ids))

    for i in sorted(a.keys() | b.keys()):
        if a.get(i) != b.get(i) and not (i in a and i in b and spelled_alike(i)):
            first, second = (repr(names[i]) if i in names else "missing" for names in (a, b))
            raise ValueError(
                f"{model.name} and {against.name} have different tokenizers (token {i} is "
                f"{first:.40} in one and {second:.40} in the other), so their distributions "
                "cannot be compared: score each, and compare their bits per byte"
            )


def kl_from_logprobs(log_p: NDArray[np.floating], log_q: NDArray[np.floating]) -> float:
    """KL(p, q) in nats. Both are normalized again in float64, as rounding would swamp a small KL.

    >>> round(kl_from_logprobs(np.log([0.5, 0.5]), np.log([0.9, 0.1])), 4)
    0.5108
    """
    log_p, log_q = log_softmax(log_p), log_softmax(log_q)
    possible = log_p > -np.inf  # 0 log 0 is 0
    log_p, log_q = log_p[possible], log_q[possible]
    if np.isneginf(log_q).any():
        return math.inf
    return max(0.0, float(np.exp(log_p) @ (log_p - log_q)))


def predict_both(
    model: Backend, rows: Rows, first_targets: Sequence[int], against: Backend
) -> list[Scores]:
    """For each target: both log-probabilities, the KL, and 1 if the top tokens agree."""
    a, b = (chain.from_iterable(one.distributions(rows, first_targets)) for one in (model, against))
    tables = (
        np.array([_compare(next(a), next(b), target) for target in row[first:]])
        for row, first in zip(rows, first_targets, strict=True)
    )
    names = ("logprob", "against_logprob", "kl", "same_top")
    return [dict(zip(names, table.T, strict=True)) for table in tables]


def _compare(log_p: NDArray[np.floating], log_q: NDArray[np.floating], target: int) -> list[float]:
    shared = min(len(log_p), len(log_q))  # an output layer may be padded past the vocabulary
    p, q = log_p[:shared], log_q[:shared]
    return [log_p[target], log_q[target], kl_from_logprobs(p, q), p.argmax() == q.argmax()]


class Totals:
    """What the stream adds up to, in memory that does not grow with its length."""

    def __init__(self) -> None:
        self.against, self.kl, self.same_top = Tally(), 0.0, 0
        self._kl_counts = Counter[float]()  # of each value, rounded to four significant digits

    def add(self, scored: ScoredWindow) -> ScoredWindow:
        if scored.logprobs.size:
            self.against += Tally.from_logprobs(scored.scores["against_logprob"])
            self.kl += float(scored.scores["kl"].sum())
            self.same_top += int(scored.scores["same_top"].sum())
            self._kl_counts.update(float(f"{value:.3e}") for value in scored.scores["kl"])
        return scored

    def result(self, report: Report, against: Backend) -> Divergence:
        return Divergence(
            mean_kl_nats=self.kl / report.total.tokens,
            p99_kl_nats=self.kl_quantile(0.99),
            same_top_token=self.same_top / report.total.tokens,
            report=report,
            against_total=self.against,
            against=against.describe(),
        )

    def kl_quantile(self, fraction: float) -> float:
        """The least KL that this fraction of the tokens do not exceed, to within 0.05%."""
        values, counts = zip(*self._kl_counts.items(), strict=True)
        return float(np.quantile(values, fraction, weights=counts, method="inverted_cdf"))
