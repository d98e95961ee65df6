"""The figure of walkthrough/7-edge-cases.md."""

import math

from matplotlib.figure import Figure

import perplexity_guide as pg
from drawing import style
from drawing.style import AMBER, AMBER_TEXT, CYAN, GREY, INK, ROSE, label
from experiments.example import GARBLED, PPL, V
from perplexity_guide import toy


def number_line() -> Figure:
    garbled = pg.perplexity(toy.target_probs(GARBLED))
    fig, ax = style.canvas(
        50,
        alt=f"A number line of perplexity. Perfect is 1, our sentence {PPL:.2f}, uniform "
        f"{V}, the shuffled sentence {garbled:.2f}, and one zero lies at infinity.",
    )

    def at(perplexity: float) -> float:
        return 7 + 33 * math.log10(perplexity)

    ax.plot([at(1), at(V)], [25, 25], color=CYAN, lw=6, solid_capstyle="butt")
    ax.plot([at(V), 81], [25, 25], color=GREY, lw=6, solid_capstyle="butt")
    ax.plot([82, 92], [25, 25], color=GREY, lw=6, ls=(0, (0.6, 0.6)))
    marks = [
        (at(1), "1", "perfect", INK, -1),
        (at(PPL), f"{PPL:.2f}", "our sentence", AMBER_TEXT, 1),
        (at(V), f"V = {V}", "uniform", INK, -1),
        (at(garbled), f"{garbled:.2f}", "shuffled sentence", INK, 1),
        (91, "∞", "one zero", ROSE, -1),
    ]
    for x, value, name, colour, side in marks:
        ax.plot([x, x], [25, 25 + 7 * side], color=colour, lw=1.2)
        ax.plot(x, 25, "o", ms=11, color=AMBER if colour == AMBER_TEXT else colour, mec=style.PAPER)
        label(ax, x, 25 + 11 * side, value, color=colour, size=style.LARGE, weight="bold")
        label(ax, x, 25 + 17 * side, name, color=colour)
    return fig
