"""Bar charts that several lessons draw."""

import textwrap
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import perplexity_guide as pg
from drawing import style
from drawing.style import AMBER, CYAN_TEXT, INK, label


def bar_rows(
    ax: Axes, names: list[str], values: Sequence[float], form: str, colour: str | list[str]
) -> None:
    """Bars that run to the right, each with its name before it and its value after it."""
    ax.barh(range(len(names)), values, 0.72, color=colour)
    for row, value in enumerate(values):
        label(ax, value, row, form.format(value), dx=4, ha="left")
    ax.set_yticks(range(len(names)), names)
    ax.set(ylim=(len(names) - 0.4, -0.6), xticks=[])
    ax.spines["bottom"].set_visible(False)
    ax.tick_params(length=0, labelcolor=INK)


def surprisal_bars(ax: Axes, tokens: list[str], bits: list[float], digits: int) -> None:
    """A cyan bar for each token's surprisal, under a dashed amber line at the mean."""
    mean = float(np.mean(bits))
    style.bars_and_line(ax, tokens, bits, mean, f"mean\nH = {mean:.{digits}f}", digits)
    ax.set_ylabel("surprisal in bits", color=CYAN_TEXT)


def probs_and_bits(tokens: list[str], probs: list[float]) -> Figure:
    """The draggable bars, at rest."""
    fig, (top, bottom) = style.figure(
        4.3,
        nrows=2,
        alt=f"The probability and surprisal of each token of “{' '.join(tokens)}”. The mean is "
        f"{pg.cross_entropy(probs):.2f} bits, and the perplexity {pg.perplexity(probs):.2f}.",
    )
    top.bar(range(len(probs)), probs, 0.78, color=AMBER)
    for x, p in enumerate(probs):
        label(top, x, p, f"{p:.3f}", dy=9)
    for x, token in enumerate(tokens):
        context = textwrap.fill(" ".join(tokens[:x]) or "start", 48 // len(tokens) - 1)
        label(top, x, 0, f"P({token} |\n{context})", dy=-4, va="top")
    xlim = (-0.6, len(probs) * 1.15)
    top.set(xlim=xlim, ylim=(0, 1), ylabel="probability", xticks=[], yticks=[0, 1])
    surprisal_bars(bottom, tokens, pg.surprisal(probs).tolist(), digits=2)
    bottom.set(xlim=xlim, yticks=[0, 1, 2])
    return fig
