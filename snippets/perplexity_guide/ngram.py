"""The one import for the n-gram model and its methods of smoothing.

>>> from perplexity_guide.ngram import KneserNey, NgramModel
"""

from perplexity_guide.teaching.counts import Counts
from perplexity_guide.teaching.ngram import NgramModel, Prediction
from perplexity_guide.teaching.smoothing import (
    AbsoluteDiscounting,
    AddK,
    Backoff,
    Interpolation,
    KneserNey,
    Smoothing,
    stupid_backoff,
)

__all__ = [
    "AbsoluteDiscounting",
    "AddK",
    "Backoff",
    "Counts",
    "Interpolation",
    "KneserNey",
    "NgramModel",
    "Prediction",
    "Smoothing",
    "stupid_backoff",
]
