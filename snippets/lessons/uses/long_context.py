"""The numbers and figures of uses/long-context.md.

What a long context adds to the prediction of each token.
"""

import math
from collections import Counter
from itertools import pairwise

import numpy as np
from matplotlib.figure import Figure

from drawing import style
from drawing.style import CYAN, CYAN_TEXT, DASHED, VIOLET, label
from experiments.estimates import mean, ratio, tallies, total
from perplexity_guide import Tally
from recordings import recording

RUN = recording("long_context")
LONG_DOCUMENTS, SHORT_DOCUMENTS, LONG_NAMES, SHORT_NAMES = (
    tallies(document[key] for document in RUN["documents"])
    for key in ("long", "short", "name_long", "name_short")
)


def by_position(key: str) -> list[Tally]:
    """All the documents pooled, for each range of positions."""
    ranges = zip(*(tallies(document[key]) for document in RUN["documents"]), strict=True)
    return [total(documents) for documents in ranges]


def tokens_by_gain() -> Counter[int]:
    """How many tokens' surprisal the long context lowers by each amount, to the nearest bit."""
    counts: Counter[int] = Counter()
    for document in RUN["documents"]:
        counts.update({int(bits): n for bits, n in document["tokens_by_gain_in_bits"].items()})
    return counts


LONG, SHORT = total(LONG_DOCUMENTS), total(SHORT_DOCUMENTS)
RATIO = ratio(SHORT_DOCUMENTS, LONG_DOCUMENTS)
NAME_LONG, NAME_SHORT = (
    mean([name.total_nats / math.log(2) for name in names]) for names in (LONG_NAMES, SHORT_NAMES)
)

GAINS = tokens_by_gain()
LITTLE_CHANGED = sum(GAINS[bits] for bits in (-1, 0, 1)) / GAINS.total()
MUCH_HELPED = sum(count for bits, count in GAINS.items() if bits >= 5) / GAINS.total()
THEIR_PART = sum(bits * count for bits, count in GAINS.items() if bits >= 5) / sum(
    bits * count for bits, count in GAINS.items()
)

_name_nats = total(SHORT_NAMES).total_nats - total(LONG_NAMES).total_nats
RISE_WITHOUT_NAMES = math.expm1(_name_nats / LONG.tokens)
"""How much the perplexity would rise if the closing names alone lost their long context."""


def positions() -> Figure:
    long, short = (
        [tally.bits_per_token for tally in by_position(key)]
        for key in ("by_position", "by_position_short")
    )
    fig, ax = style.figure(
        3,
        alt=f"The mean surprisal is {long[0]:.1f} bits at the start of a document. Near its end it "
        f"is {long[-1]:.1f} with the whole context, and {short[-1]:.1f} with the short window.",
    )
    ax.plot(short, marker="o", color=VIOLET, ls=DASHED)
    ax.plot(long, marker="o", color=CYAN_TEXT)
    last = len(long) - 1
    label(ax, last, short[-1], "short window", dy=25, ha="right", color=VIOLET)
    label(ax, last, min(long), "whole context", dy=-15, ha="right", color=CYAN_TEXT)
    ranges = list(pairwise(RUN["positions"]))
    ax.set_xticks(np.arange(len(ranges) + 1) - 0.5, RUN["positions"])
    ax.set(xlabel="position in the document, in tokens", ylabel="mean surprisal in bits")
    ax.margins(y=0.25)
    return fig


def gains() -> Figure:
    counts = tokens_by_gain()
    fig, ax = style.figure(
        2.6,
        alt=f"A histogram with a sharp peak of {counts[0]:,} tokens at a gain of 0 bits, "
        f"and a thin tail that reaches {max(counts)} bits.",
    )
    ax.bar(list(counts), list(counts.values()), 0.85, color=CYAN)
    style.log_ticks(ax, "y", [1, 10, 100, 1000])
    ax.set(ylim=(0.6, None), xlabel="bits saved by the whole context", ylabel="tokens")
    return fig
