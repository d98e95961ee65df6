"""The numbers and figures of background/bits-per-character.md.

`averages` divides GPT-2's NLL for one sentence among its bytes, characters, tokens or words.

`encode` is arithmetic coding in exact fractions: a sentence in about as many bits as its NLL.
The fractions grow with every token, so it suits a sentence and not a book.
"""

import math
import textwrap
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

import perplexity_guide as pg
from drawing import style
from drawing.bars import bar_rows
from drawing.style import (
    AMBER,
    AMBER_TEXT,
    CYAN,
    CYAN_TEXT,
    GREY,
    MUTED,
    ON_FILL,
    PAPER,
    VIOLET,
    label,
)
from experiments import compression
from experiments.example import PROBS, TOKENS
from perplexity_guide import toy
from perplexity_guide.ngram import NgramModel
from perplexity_guide.teaching.ngram import END
from recordings import recording


def encode(model: NgramModel, tokens: Sequence[str]) -> str:
    """Narrow the interval from 0 to 1 once per token, and spell a binary fraction inside it."""
    low, width = Fraction(0), Fraction(1)
    for i, token in enumerate([*tokens, END]):
        slices = {name: (start, prob) for name, start, prob in _slices(model, tokens[:i])}
        if token not in slices:
            raise ValueError(f"{token!r} has no code: the model gives it no probability of its own")
        start, prob = slices[token]
        low, width = low + width * start, width * prob
    length = math.ceil(math.log2(width.denominator) - math.log2(width.numerator)) + 1
    return f"{math.ceil(low * 2**length):0{length}b}"


def decode(model: NgramModel, bits: str) -> list[str]:
    """Find the slice that holds the fraction, and look inside it for the next."""
    point = Fraction(int(bits, 2), 2 ** len(bits))
    left = Fraction(2 ** len(bits))  # falls to 1 when the interval is as fine as the bits
    tokens: list[str] = []
    while left > 1:
        token, start, prob = next(s for s in _slices(model, tokens) if point < s[1] + s[2])
        if token == END:
            return tokens
        tokens.append(token)
        point, left = (point - start) / prob, left * prob
    raise ValueError("the bits ran out before an end token: they are not a code of this model")


def _slices(model: NgramModel, context: Sequence[str]) -> Iterator[tuple[str, Fraction, Fraction]]:
    """Lay the next token's probabilities end to end: each token, its start and its width."""
    probs = {token: Fraction(p) for token, p in model.distribution(context).items() if p}
    total, start = sum(probs.values()), Fraction(0)  # floats add to 1 only within rounding
    for token, prob in probs.items():
        yield token, start / total, prob / total
        start += prob


class Average(NamedTuple):
    unit: str
    pieces: int
    bits: float
    perplexity: float


def total_bits() -> float:
    return -math.fsum(recording("units")["logprobs"]) / math.log(2)


def averages() -> list[Average]:
    text, tokens = recording("units")["text"], recording("units")["tokens"]
    pieces = {"byte": text.encode(), "character": text, "token": tokens, "word": text.split()}
    bits = {unit: total_bits() / len(cut) for unit, cut in pieces.items()}
    return [Average(unit, len(cut), bits[unit], 2 ** bits[unit]) for unit, cut in pieces.items()]


PHRASE = "I found Queequeg there quite alone"


class CodedPhrase(NamedTuple):
    nll_bits: float
    code: str
    decoded: str

    def printed(self) -> str:
        """The code in lines that fit a phone, above the text that it decodes to."""
        return f"{textwrap.fill(self.code, 32)}\n\n{self.decoded}"


def coded_phrase() -> CodedPhrase:
    model, tokens = compression.model(), compression.byte_tokens(PHRASE)
    nll_bits = float(pg.surprisal(model.target_probs([tokens])).sum())
    code = encode(model, tokens)
    return CodedPhrase(nll_bits, code, "".join(decode(model, code)))


def intervals() -> Figure:
    """Arithmetic coding of the example's first three tokens."""
    predictions = toy.predictions(" ".join(TOKENS[:3]))
    fig, ax = style.canvas(
        53,
        alt="Three strips, each divided among twelve words. The parts for the, cat and sat are "
        f"kept in turn, which leaves an interval {np.prod(PROBS[:3]):.3f} wide.",
    )
    left, span, low, width = 11, 78, 0.0, 1.0

    def strip(y: float, edges: list[float], kept: int, text: str) -> tuple[float, float]:
        xs = left + span * np.array(edges)
        colours = [AMBER if i == kept else GREY for i in range(len(xs) - 1)]
        ax.bar(xs[:-1], 6, np.diff(xs), y, align="edge", color=colours, ec=PAPER, lw=0.7)
        label(ax, (xs[kept] + xs[kept + 1]) / 2, y + 3, text, color=ON_FILL, weight="bold")
        label(ax, left, y + 3, f"{low:.3f}", dx=-3, ha="right", color=MUTED)
        label(ax, left + span, y + 3, f"{low + width:.3f}", dx=3, ha="left", color=MUTED)
        return xs[kept], xs[kept + 1]

    for row, prediction in enumerate(predictions):
        edges = np.cumsum([0, *toy.distribution(prediction.context).values()]).tolist()
        y, kept = 1 + 15 * row, toy.VOCABULARY.index(prediction.token)
        for start, end in zip(
            strip(y, edges, kept, prediction.token), (left, left + span), strict=True
        ):
            ax.plot([start, end], [y + 6, y + 15], color=AMBER_TEXT, lw=1)
        low, width = low + width * edges[kept], width * prediction.prob
    strip(46, [0, 1], 0, f"width {width:.3f}, or {pg.surprisal(width):.1f} bits")
    return fig


def divisions() -> Figure:
    """The explorer of units, at rest."""
    said = "; ".join(f"{s.pieces} {s.unit}s, perplexity {s.perplexity:.2f}" for s in averages())
    fig, ax = style.canvas(
        58, alt=f"One bar of {total_bits():.3f} bits, divided in four ways: {said}."
    )
    for row, average in enumerate(averages()):
        y = 14.5 * row + 6
        label(
            ax,
            0.5,
            y - 3,
            f"{average.pieces} {average.unit}s of {average.bits:.3f} bits",
            ha="left",
        )
        label(ax, 99.5, y - 3, f"perplexity {average.perplexity:.2f}", ha="right", weight="bold")
        ax.bar(0.5, 6, 99, y, align="edge", color=CYAN)
        ax.vlines(np.linspace(0.5, 99.5, average.pieces + 1)[1:-1], y, y + 6, color=PAPER, lw=1.5)
    return fig


def compressors() -> Figure:
    ours = {f"order {n}": bits for n, bits in compression.model_bits_per_byte().items()}
    theirs = {name: compression.compressor_bits_per_byte(name) for name in compression.COMPRESSORS}
    rows = dict(sorted({"plain text": 8, **ours, **theirs}.items(), key=lambda row: -row[1]))
    said = ", ".join(f"{name} {bits:.2f}" for name, bits in rows.items())
    fig, ax = style.figure(3.3, alt=f"Bits per byte on the test set: {said}.")
    colours = [CYAN if name in ours else VIOLET if name in theirs else GREY for name in rows]
    bar_rows(ax, list(rows), list(rows.values()), "{:.2f}", colours)
    label(
        ax,
        4.6,
        list(rows).index("order 2"),
        "← a byte model",
        ha="left",
        color=CYAN_TEXT,
        weight="bold",
    )
    label(
        ax, 4.6, list(rows).index("gzip"), "← a compressor", ha="left", color=VIOLET, weight="bold"
    )
    ax.set(xlim=(0, 9), title="Bits per byte on the test set")
    return fig
