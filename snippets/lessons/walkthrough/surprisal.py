"""The figure of walkthrough/2-surprisal.md."""

import numpy as np
from matplotlib.figure import Figure

import perplexity_guide as pg
from drawing import style
from drawing.style import AMBER, AMBER_TEXT, CYAN, CYAN_TEXT, label
from experiments.example import BITS, PROBS
from perplexity_guide import toy


def surprisal_curve() -> Figure:
    small = toy.distribution("cat")["dog"]
    fig, ax = style.figure(
        3.3,
        alt="The curve of surprisal against probability. It is 0 at probability 1, 1 bit at one "
        f"half, {pg.surprisal(small):.2f} bits at {small:.5f}, and climbs without bound towards 0.",
    )
    p = np.geomspace(2**-8.4, 1, 90)
    ax.plot(p, pg.surprisal(p), color=CYAN, lw=3)
    notes = [
        (
            small,
            f"“dog” after “cat”: P = {small:.5f}, {pg.surprisal(small):.2f} bits",
            10,
            0,
            "left",
        ),
        (PROBS[2], f"“sat” after “cat”:\nP = {PROBS[2]:.5f}, {BITS[2]:.3f} bits", -22, 29, "left"),
        (1.0, "P = 1,\n0 bits", 6, 25, "right"),
    ]
    for x, text, dx, dy, side in notes:
        ax.plot(
            x, pg.surprisal(x), "o", ms=9, color=AMBER, mec=style.PAPER, clip_on=False, zorder=5
        )
        label(ax, x, pg.surprisal(x), text, dx=dx, dy=dy, ha=side, color=AMBER_TEXT)
    ax.set(xlim=(-0.02, 1.03), ylim=(0, 8.4))
    ax.set_xlabel("probability P", color=AMBER_TEXT, weight="bold")
    ax.set_ylabel("surprisal S in bits", color=CYAN_TEXT, weight="bold")
    ax.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0", "1/4", "1/2", "3/4", "1"])
    return fig
