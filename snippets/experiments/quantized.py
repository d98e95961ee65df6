"""distilgpt2 and its quantized copies, as recorded: one tally a document for each."""

from functools import cache

import numpy as np

from perplexity_guide import Tally
from perplexity_guide.reports.bootstrap import (
    Interval,
    interval,
    paired_interval,
    percentile_interval,
    resampled_losses,
)
from recordings import recording

COPIES = ("8-bit", "4-bit")


def documents(model: str) -> list[Tally]:
    """The model is "original" or one of the copies."""
    recorded = recording("quantized")
    return [Tally(*row) for row in zip(recorded[model]["nats"], recorded["tokens"], strict=True)]


def perplexity(model: str) -> float:
    return sum(documents(model), Tally()).perplexity


def ratio(copy: str) -> float:
    return perplexity(copy) / perplexity("original")


@cache
def alone(model: str) -> Interval:
    return interval(documents(model))


@cache
def paired(copy: str) -> Interval:
    return paired_interval(documents("original"), documents(copy))


@cache
def unpaired(copy: str) -> Interval:
    """The ratio's interval if each model is given its own resample of the documents."""
    before = resampled_losses(documents("original"), seed=1)
    after = resampled_losses(documents(copy), seed=2)
    return percentile_interval(np.exp(after - before))
