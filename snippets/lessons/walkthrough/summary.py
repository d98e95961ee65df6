"""The figure of walkthrough/summary.md."""

import math

from matplotlib.figure import Figure

from drawing import style
from drawing.style import AMBER, AMBER_TEXT, CYAN, CYAN_TEXT, DASHED, GREY, INK, MUTED, arrow, label
from experiments.example import BITS, PPL, PROBS, TOKENS, TOTAL, H


def pipeline() -> Figure:
    fig, ax = style.canvas(
        116,
        alt=f"The whole chain. Six probabilities become six surprisals, which add to {TOTAL:.3f} "
        f"bits. Their mean is {H:.3f} bits, and 2 to that power is the perplexity, {PPL:.2f}.",
    )
    stages = [
        ("Probability", "of each observed\ntoken"),
        ("Surprisal", "minus the log of\nthe probability"),
        ("NLL", "add the surprisals"),
        ("Cross-entropy", "divide by the\nnumber of tokens"),
        ("Perplexity", "raise 2 to\nthat power"),
    ]
    tops = [1, 26, 52, 69, 95]
    for i, ((name, meaning), top) in enumerate(zip(stages, tops, strict=True)):
        ax.plot(4, top + 4, "o", ms=20, color=style.PANEL, mec=GREY, zorder=3)
        label(ax, 4, top + 4.2, str(i + 1), weight="bold", zorder=4)
        label(ax, 10, top + 4, name, ha="left", size=style.TEXT, weight="bold")
        label(ax, 10, top + 7.5, meaning, ha="left", va="top", color=MUTED)
        if i:
            arrow(ax, (4, tops[i - 1] + 8), (4, top), GREY)

    left = 44.0
    for i, (token, p, bits) in enumerate(zip(TOKENS, PROBS, BITS, strict=True)):
        x = 48 + 9.4 * i
        ax.bar(x, -14, 7.6, 16, color=style.FAINT)
        ax.bar(x, -14 * p, 7.6, 16, color=AMBER)
        label(ax, x, 19.5, token)
        ax.bar(x, -6.5 * bits, 7.6, 44, color=CYAN)
        ax.bar(left, 6, 55 * bits / TOTAL, 53, align="edge", fc=CYAN, ec=style.PAPER)
        left += 55 * bits / TOTAL
        ax.bar(x, -6.5 * H, 7.6, 81, color=CYAN)
    label(ax, 71.5, 62.5, f"{TOTAL:.3f} bits in all", color=CYAN_TEXT)
    ax.plot([43, 99.5], [81 - 6.5 * H] * 2, ls=DASHED, color=AMBER_TEXT)
    label(ax, 71.5, 84.5, f"{H:.3f} bits per token", color=AMBER_TEXT)
    for option in range(math.ceil(PPL)):
        x = 54 + 12.5 * option
        ax.bar(x, 10, 10, 96, align="edge", color=style.FAINT)
        ax.bar(x, 10, 10 * min(1, PPL - option), 96, align="edge", color=INK)
    label(ax, 71.5, 111, f"perplexity {PPL:.2f}", size=style.LARGE, weight="bold")
    return fig
