"""The figures of walkthrough/6-compact-formula.md."""

import itertools
import math

from matplotlib.figure import Figure

from drawing import style
from drawing.style import AMBER, AMBER_TEXT, CYAN, CYAN_TEXT, GREY, MUTED, arrow, box, label
from experiments.example import PPL, PROBS, PRODUCT, TOKENS, N


def compact() -> Figure:
    root = PRODUCT ** (1 / N)
    fig, ax = style.canvas(
        73,
        alt=f"The six probabilities multiply to {PRODUCT:.5f}. Its sixth root is {root:.3f}, "
        f"and the reciprocal of that is the perplexity, {PPL:.2f}.",
    )
    for i, (token, p) in enumerate(zip(TOKENS, PROBS, strict=True)):
        label(ax, 7.5 + 17 * i, 3, token)
        box(ax, 0.4 + 17 * i, 6.5, 14.2, 8, f"{p:.5f}", AMBER)
        if i:
            label(ax, 17 * i - 1, 10.5, "×", color=MUTED)
    operations = [
        ("multiply", f"{PRODUCT:.5f}", "the product P"),
        (f"take the {N}th root", f"{root:.3f}", "the geometric mean"),
        ("take the reciprocal", f"{PPL:.2f}", "the perplexity"),
    ]
    for i, (operation, value, meaning) in enumerate(operations):
        y, last = 25 + 19 * i, i == len(operations) - 1
        arrow(ax, (50, y - 9), (50, y - 0.7))
        label(ax, 46, y - 5, operation, ha="right", color=MUTED)
        box(ax, 38, y, 24, 9)
        label(ax, 50, y + 4.7, value, size=style.LARGE if last else style.TEXT, weight="bold")
        label(ax, 64, y + 4.5, meaning, ha="left", weight="bold" if last else "normal")
    return fig


def geometric_mean() -> Figure:
    """A rectangle, the square with its area, and the square with its perimeter."""
    long, short, scale, ground = 8, 2, 4.4, 24
    geometric, arithmetic = math.sqrt(long * short), (long + short) / 2
    fig, ax = style.canvas(
        37,
        alt=f"A rectangle of {long} by {short} has area {long * short}. So has a square whose side "
        f"is the geometric mean, {geometric:g}. A square whose side is the arithmetic mean, "
        f"{arithmetic:g}, has area {arithmetic**2:g}.",
    )
    shapes = [
        (20, long, short, "two numbers", CYAN, CYAN_TEXT),
        (54, geometric, geometric, "geometric mean", AMBER, AMBER_TEXT),
        (84, arithmetic, arithmetic, "arithmetic mean", GREY, MUTED),
    ]
    for middle, width, height, name, fill, colour in shapes:
        left = middle - scale * width / 2
        for column, row in itertools.product(range(int(width)), range(int(height))):
            x, y = left + scale * column, ground - scale * (row + 1)
            ax.bar(x, scale, scale, y, align="edge", fc=fill, ec=style.PAPER, lw=0.8)
        product = f"{width:g} × {height:g} = {width * height:g}"
        label(ax, middle, ground + 3.5, product, weight="bold")
        label(ax, middle, ground + 8.5, name, color=colour)
    return fig
