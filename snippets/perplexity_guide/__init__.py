"""Perplexity and its relatives, short enough to read.

>>> import perplexity_guide as pg
>>> pg.perplexity([1/2, 1/4, 1/8, 1/4])
4.0
"""

from perplexity_guide.api import diverge, score, score_tokens, score_words
from perplexity_guide.core.distributions import (
    distribution_perplexity,
    entropy,
    kl_divergence,
    log_softmax,
    softmax,
)
from perplexity_guide.core.measures import cross_entropy, perplexity, surprisal
from perplexity_guide.core.tally import Tally
from perplexity_guide.core.windows import Window, windows
from perplexity_guide.reports.coloured import ColouredText
from perplexity_guide.teaching import toy

__all__ = [
    "ColouredText",
    "Tally",
    "Window",
    "cross_entropy",
    "distribution_perplexity",
    "diverge",
    "entropy",
    "kl_divergence",
    "log_softmax",
    "perplexity",
    "score",
    "score_tokens",
    "score_words",
    "softmax",
    "surprisal",
    "toy",
    "windows",
]
