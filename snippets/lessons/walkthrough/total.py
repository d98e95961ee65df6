"""The figure of walkthrough/3-total.md."""

from matplotlib.figure import Figure

from drawing import style
from drawing.style import CYAN, CYAN_TEXT, INK, MUTED, label
from experiments.example import BITS, PROBS, TOKENS, TOTAL


def tower() -> Figure:
    fig, ax = style.canvas(
        80,
        alt=f"A tower of six blocks, one per token, {TOTAL:.3f} bits tall. "
        f"The tallest block is mat, at {max(BITS):.3f} bits.",
    )
    scale, y = 9.5, 78.0
    for i, token, p, bits in zip("₁₂₃₄₅₆", TOKENS, PROBS, BITS, strict=True):
        y -= bits * scale
        ax.bar(44, bits * scale, 26, y, fc=CYAN, ec=style.PAPER, lw=1.5)
        middle = y + bits * scale / 2
        label(ax, 34, middle, token, ha="left", color=style.ON_FILL, weight="bold")
        label(ax, 54, middle, f"{bits:.3f}", ha="right", color=style.ON_FILL)
        label(ax, 27, middle, f"P{i} = {p:.5f}", ha="right", color=MUTED)
    label(ax, 44, y - 3.5, "surprisal in bits", color=CYAN_TEXT)
    ax.plot([60, 62, 62, 60], [y, y, 78, 78], color=INK, lw=1.3)
    label(ax, 65, (y + 78) / 2 - 3, "total", ha="left", color=MUTED)
    label(
        ax, 65, (y + 78) / 2 + 2.5, f"{TOTAL:.3f} bits", ha="left", size=style.LARGE, weight="bold"
    )
    return fig
