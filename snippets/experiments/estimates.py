"""Estimates with 95% confidence intervals, from recorded documents."""

import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from perplexity_guide import Tally
from perplexity_guide.reports.bootstrap import (
    RESAMPLES,
    Measure,
    paired_interval,
    percentile_interval,
    resampled_losses,
)


class Estimate(NamedTuple):
    """A value and its interval.

    >>> f"{Estimate(1.5, 1.21, 1.88):.1f}"
    '1.5 (1.2 to 1.9)'
    """

    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})".replace("-", "−")


def tallies(documents: Iterable[Mapping[str, Any]]) -> list[Tally]:
    return [Tally(**document) for document in documents]


def total(documents: Iterable[Tally]) -> Tally:
    return sum(documents, Tally())


def percentiles(value: float, resampled: ArrayLike) -> Estimate:
    return Estimate(float(value), *percentile_interval(np.asarray(resampled)))


def perplexity(documents: Sequence[Tally]) -> Estimate:
    return percentiles(total(documents).perplexity, np.exp(resampled_losses(documents)))


def ratio(a: Sequence[Tally], b: Sequence[Tally], measure: Measure = "perplexity") -> Estimate:
    """b's figure divided by a's, by a paired bootstrap over the same documents."""
    value = getattr(total(b), measure) / getattr(total(a), measure)
    return Estimate(value, *paired_interval(a, b, measure))


def mean(values: Sequence[float]) -> Estimate:
    resamples = np.random.default_rng(0).choice(values, (RESAMPLES, len(values)))
    return percentiles(float(np.mean(values)), resamples.mean(axis=1))


def proportion(count: int, trials: int) -> Estimate:
    """Wilson's score interval, which has a width even when the count is 0.

    >>> f"{proportion(0, 20):.0%}"
    '0% (0% to 16%)'
    """
    z, p = NormalDist().inv_cdf(0.975), count / trials
    middle = (count + z**2 / 2) / (trials + z**2)
    half = z * math.sqrt(count * (1 - p) + z**2 / 4) / (trials + z**2)
    return Estimate(p, max(0, middle - half), min(1, middle + half))
