"""The pictures of the walkthrough's first five steps, all drawn from the running example."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import perplexity_guide as pg
from figures import style
from figures.example import BITS, PROBS, TOKENS, TOTAL, H, N
from figures.style import AMBER, AMBER_TEXT, CYAN, CYAN_TEXT, DASHED, GREY, INK, MUTED, label
from perplexity_guide import toy
from widgets.bars import data


def predictions() -> Figure:
    """The next-token distributions of a good model and a bad one after "the cat"."""
    good = toy.distribution("cat")
    bad = toy.distribution("a")  # the distribution that suits another context
    fig, axes = style.figure(
        3.7,
        ncols=2,
        sharey=True,
        alt=f"Two bar charts over twelve words. A good model gives the observed token, sat, "
        f"{good['sat']:.2f}. A bad model gives it {bad['sat']:.3f} and most to cat, dog and big.",
    )
    for ax, title, probs in zip(axes, ["A good model", "A bad model"], [good, bad], strict=True):
        ax.barh(
            list(probs), probs.values(), 0.74, color=[AMBER if w == "sat" else GREY for w in probs]
        )
        for row, (word, p) in enumerate(probs.items()):
            if word == "sat":
                label(ax, p, row, f"{p:.3f}", dx=4, ha="left", color=AMBER_TEXT, weight="bold")
            elif p > 0.05:
                label(ax, p, row, f"{p:.3f}", dx=4, ha="left", color=MUTED)
        ax.set(title=title, xlim=(0, 0.6), ylim=(len(probs) - 0.4, -0.6), xticks=[])
        ax.spines["bottom"].set_visible(False)
        ax.tick_params(length=0, labelcolor=INK)
    axes[0].get_yticklabels()[toy.VOCABULARY.index("sat")].set(color=AMBER_TEXT, weight="bold")
    return fig


def observed() -> Figure:
    """Every prediction for the sentence as a strip of length 1."""
    said = ", ".join(f"{token} {p:.3f}" for token, p in zip(TOKENS, PROBS, strict=True))
    fig, ax = style.canvas(
        59, alt=f"Six strips of length 1, each with the observed token's probability: {said}."
    )
    for edge, text, side in [(15, "after", "right"), (19, "next-token distribution", "left")]:
        label(ax, edge, 3, text, ha=side, color=MUTED)
    label(ax, 99, 3, "observed", ha="right", color=MUTED)
    for row, prediction in enumerate(toy.predictions(" ".join(TOKENS))):
        y, x = 7 + 8.7 * row, 19.0
        label(ax, 15, y + 3.3, "(start)" if row == 0 else prediction.context, ha="right")
        probs = toy.distribution(prediction.context)
        for word in sorted(probs, key=lambda w: (w != prediction.token, -probs[w])):
            is_observed, width = word == prediction.token, 68 * probs[word]
            ax.bar(
                x,
                6.6,
                width,
                y,
                align="edge",
                fc=AMBER if is_observed else GREY,
                ec=style.PAPER,
                lw=0.7,
            )
            if is_observed:
                label(ax, x + width / 2, y + 3.3, f"{probs[word]:.3f}", color=style.ON_FILL)
            x += width
        label(ax, 99, y + 3.3, prediction.token, ha="right", color=AMBER_TEXT, weight="bold")
    return fig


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


def mean_line() -> Figure:
    fig, ax = style.figure(
        2.9,
        alt=f"The six blocks side by side. A dashed line crosses them at their mean, {H:.3f} bits; "
        "mat stands far above it, on and the second the well below.",
    )
    surprisal_bars(ax, TOKENS, BITS, digits=3)
    ax.set(xlim=(-0.6, N + 0.95), ylim=(0, 2.4), yticks=[0, 1, 2])
    return fig


def surprisal_bars(ax: Axes, tokens: list[str], bits: list[float], digits: int) -> None:
    """A cyan bar for each token's surprisal, under a dashed amber line at the mean."""
    mean = float(np.mean(bits))
    style.bars_and_line(ax, tokens, bits, mean, f"mean\nH = {mean:.{digits}f}", digits)
    ax.set_ylabel("surprisal in bits", color=CYAN_TEXT)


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


def example_bars() -> Figure:
    return _two_rows(TOKENS, PROBS)


def four_tokens() -> Figure:
    return _two_rows(data.TOKENS, data.PROBS)


def _two_rows(tokens: list[str], probs: list[float]) -> Figure:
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
