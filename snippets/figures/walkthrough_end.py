"""The pictures of the walkthrough's last two steps and of its summary."""

import itertools
import math

from matplotlib.figure import Figure

import perplexity_guide as pg
from figures import style
from figures.example import BITS, GARBLED, PPL, PROBS, PRODUCT, TOKENS, TOTAL, H, N, V
from figures.style import (
    AMBER,
    AMBER_TEXT,
    CYAN,
    CYAN_TEXT,
    DASHED,
    GREY,
    INK,
    MUTED,
    ROSE,
    arrow,
    box,
    label,
)
from perplexity_guide import toy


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
