"""Bootstrap confidence intervals: how much a result depends on the test set's documents."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from perplexity_guide.core.inputs import Floats
from perplexity_guide.core.tally import Tally
from perplexity_guide.errors import SettingError

Measure = Literal["perplexity", "bits_per_byte"]

RESAMPLES = 10_000
MOST_RESAMPLES = 1_000_000
MOST_DRAWS = 10**10  # resamples times documents or groups
MOST_UNITS = 20_000  # a larger test set is resampled as this many random groups of documents
_BLOCK = 2**16  # draws held in memory at once


class Interval(NamedTuple):
    """A 95% percentile interval: the middle 95% of a figure's values over the resamples.

    >>> 1 in Interval(0.98, 1.03), 1 in Interval(1.01, 1.03)
    (True, False)
    """

    low: float
    high: float

    def __contains__(self, value: object) -> bool:
        return isinstance(value, int | float) and self.low <= value <= self.high


def paired_interval(
    a: Sequence[Tally],
    b: Sequence[Tally],
    measure: Measure = "perplexity",
    resamples: int = RESAMPLES,
    seed: int = 0,
) -> Interval:
    """A 95% confidence interval for b's figure divided by a's, from their documents' tallies.

    The bootstrap is paired: each resample draws the same documents for both models.

    >>> a = [Tally(200, 100), Tally(900, 300), Tally(150, 50)]
    >>> b = [Tally(201, 100), Tally(909, 300), Tally(151, 50)]
    >>> [round(end, 3) for end in paired_interval(a, b)]
    [1.01, 1.03]
    """
    if len(a) != len(b):
        raise ValueError(f"pairing needs the same documents, but there are {len(a)} and {len(b)}")
    loss_a = resampled_losses(a, measure, resamples, seed)
    loss_b = resampled_losses(b, measure, resamples, seed)
    if measure == "perplexity":
        return _exp(percentile_interval(loss_b - loss_a))
    with np.errstate(divide="ignore", invalid="ignore"):
        return percentile_interval(loss_b / loss_a)


def interval(documents: Sequence[Tally], resamples: int = RESAMPLES, seed: int = 0) -> Interval:
    """A 95% confidence interval for one model's perplexity, from each document's tally.

    >>> [round(end, 2) for end in interval([Tally(200, 100), Tally(900, 300), Tally(150, 50)])]
    [7.39, 20.09]
    """
    return _exp(percentile_interval(resampled_losses(documents, "perplexity", resamples, seed)))


def resampled_losses(
    documents: Sequence[Tally],
    measure: Measure = "perplexity",
    resamples: int = RESAMPLES,
    seed: int = 0,
) -> Floats:
    """Nats per token (or per byte) of test sets drawn from the documents, with replacement.

    The draws depend on the seed and the number of documents alone: one seed pairs two models.
    A test set that drew only documents with nothing to score gives NaN. Over `MOST_UNITS`
    documents, they are first dealt at random into that many groups, and the groups are drawn.
    This estimates the same variance, in a time that does not grow with the test set.

    >>> sorted(set(resampled_losses([Tally(1, 1), Tally(9, 3)]).tolist()))
    [1.0, 2.5, 3.0]
    """
    if len(documents) < 2:
        raise ValueError(f"an interval needs at least 2 documents, not {len(documents)}")
    check_draws(len(documents), resamples, seed)
    nats, sizes = _columns(documents, measure)
    rng = np.random.default_rng(seed)
    if len(documents) > MOST_UNITS:
        groups = rng.permutation(len(documents)) % MOST_UNITS
        nats, sizes = np.bincount(groups, weights=nats), np.bincount(groups, weights=sizes)  # type: ignore[assignment]
    n = len(nats)
    rows, losses = max(1, _BLOCK // n), []
    for done in range(0, resamples, rows):
        drawn = rng.integers(n, size=(min(rows, resamples - done), n))
        with np.errstate(invalid="ignore"):
            losses.append(nats[drawn].sum(axis=1) / sizes[drawn].sum(axis=1))
    return np.concatenate(losses)


def check_draws(documents: int, resamples: int, seed: int) -> None:
    """Refuse a bootstrap with too few resamples to be reliable, or too many draws to finish.

    >>> check_draws(documents=40, resamples=10, seed=0)
    Traceback (most recent call last):
    ValueError: resamples must be from 1,000 to 1,000,000, not 10
    """
    if not 1000 <= resamples <= MOST_RESAMPLES:
        raise ValueError(f"resamples must be from 1,000 to {MOST_RESAMPLES:,}, not {resamples}")
    units = min(documents, MOST_UNITS)
    if units * resamples > MOST_DRAWS:
        raise SettingError(
            f"{resamples:,} resamples of {documents:,} documents are over the limit of "
            f"{MOST_DRAWS:,} draws. For fewer resamples",
            resamples=MOST_DRAWS // units,
        )
    if seed < 0:
        raise ValueError(f"the seed must be 0 or more, not {seed}")


def percentile_interval(values: Floats) -> Interval:
    """The middle 95% of a figure's values over the resamples, with NaN left out.

    Each end is one of the values, so the interval of a logarithm is the logarithm of the interval.
    """
    values = np.sort(values[~np.isnan(values)])
    if values.size == 0:
        raise ValueError("both models have a loss of zero, so there is no ratio")
    tail = values.size // 40  # 2.5% on each side
    return Interval(float(values[tail]), float(values[-1 - tail]))


def _exp(logs: Interval) -> Interval:
    with np.errstate(over="ignore"):  # too large for a float is infinity
        return Interval(float(np.exp(logs.low)), float(np.exp(logs.high)))


def _columns(documents: Sequence[Tally], measure: Measure) -> tuple[Floats, Floats]:
    units = {"perplexity": "tokens", "bits_per_byte": "bytes"}
    if measure not in units:
        raise ValueError(f"the measure must be one of {', '.join(units)}, not {measure!r}")
    nats = [document.total_nats for document in documents]
    sizes = [getattr(document, units[measure]) for document in documents]
    if None in sizes or not any(sizes):
        raise ValueError(f"the documents need {units[measure]} to divide by")
    if not math.isfinite(max(nats) * len(nats)):
        raise ValueError("a document has an infinite loss, so there is no interval")
    return np.array(nats, dtype=float), np.array(sizes, dtype=float)
