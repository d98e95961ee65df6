"""The figures of walkthrough/5-perplexity.md."""

import numpy as np
from matplotlib.figure import Figure

from drawing import style
from drawing.style import AMBER, AMBER_TEXT, CYAN, CYAN_TEXT, DASHED, GREY, INK, MUTED, label
from experiments.example import H


def tree() -> Figure:
    depth, path = 3, 0b101
    fig, ax = style.canvas(
        53, alt="A tree of yes-or-no questions. One question tells 2 options apart, two 4, three 8."
    )

    def place(level: int, index: int) -> tuple[float, float]:
        return 17 + 62 * (index + 0.5) / 2**level, 5 + 14 * level

    for level in range(depth + 1):
        for index in range(2**level):
            x, y = place(level, index)
            taken = index == path >> (depth - level)
            if level:
                up_x, up_y = place(level - 1, index // 2)
                ax.plot(
                    [up_x, x], [up_y, y], color=CYAN if taken else GREY, lw=3.5 if taken else 1.3
                )
            if taken and level:
                side = 1 if index % 2 else -1
                answer = "yes" if index % 2 else "no"
                label(
                    ax, (x + up_x) / 2, (y + up_y) / 2, answer, dx=15 * side, dy=5, color=CYAN_TEXT
                )
            colour = AMBER if taken and level == depth else CYAN if taken else GREY
            ax.plot(x, y, "o", ms=15 if level == depth else 8, color=colour, zorder=5)
        label(
            ax,
            0.5,
            y,
            f"{level} bit{'s' * (level != 1)}",
            ha="left",
            color=CYAN_TEXT,
            weight="bold",
        )
        label(ax, 99.5, y, f"{2**level} option{'s' * (level != 0)}", ha="right")
    return fig


def between() -> Figure:
    """What a fractional cross-entropy means."""
    fig, ax = style.figure(
        2.9,
        alt=f"The curve 2 to the power H. The example's {H:.3f} bits give {2**H:.2f}, "
        "between the 2 options of a coin and the 4 of two coins.",
    )
    bits = np.linspace(0, 3, 40)
    ax.plot(bits, 2**bits, color=MUTED)
    for whole, text in [(1, "a coin: 2"), (2, "two coins: 4"), (3, "three coins: 8")]:
        ax.plot(whole, 2**whole, "o", color=INK)
        label(ax, whole, 2**whole, text, dx=-7, dy=8, ha="right")
    ax.plot([H, H], [0, 2**H], ls=DASHED, color=AMBER_TEXT)
    ax.plot(H, 2**H, "o", ms=10, color=AMBER, mec=style.PAPER)
    text = f"our sentence:\n{H:.3f} bits give {2**H:.2f}"
    label(ax, H, 2**H, text, dx=10, dy=-21, ha="left", color=AMBER_TEXT, weight="bold")
    ax.set(xlim=(0, 3.1), ylim=(0, 9), xticks=[0, 1, 2, 3], yticks=[1, 2, 4, 8])
    ax.set(xlabel="cross-entropy H in bits", ylabel="perplexity")
    return fig
