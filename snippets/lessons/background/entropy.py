"""The figures of background/entropy.md."""

import numpy as np
from matplotlib.figure import Figure

import perplexity_guide as pg
from drawing import style
from drawing.style import AMBER, AMBER_TEXT, CYAN, DASHED, GREY, INK, ON_FILL, PAPER, label
from experiments import sources
from perplexity_guide import toy


def entropy_area() -> Figure:
    probs = list(sources.PETS.values())
    bits, entropy = pg.surprisal(probs), pg.entropy(probs)
    fig, ax = style.figure(
        2.9,
        alt="Four blocks, each as wide as a word's probability and as tall as its surprisal. "
        f"Their average height is {entropy} bits.",
    )
    starts = np.cumsum([0, *probs[:-1]])
    ax.bar(starts, bits, probs, align="edge", fc=CYAN, ec=PAPER, lw=1.5)
    for word, start, p in zip(sources.PETS, starts, probs, strict=True):
        label(ax, start + p / 2, 0.5, f"{word}\n1/{1 / p:.0f}", color=ON_FILL)
    ax.plot([0, 1], [entropy, entropy], ls=DASHED, color=AMBER_TEXT)
    text = f"entropy: {entropy} bits"
    label(ax, 0, entropy, text, dx=6, dy=11, ha="left", color=AMBER_TEXT, weight="bold")
    ax.set(xlim=(0, 1), xticks=[0, 1], yticks=[0, 1, 2, 3])
    ax.set(xlabel="probability, laid end to end", ylabel="surprisal in bits")
    return fig


def coin() -> Figure:
    fig, ax = style.figure(
        2.7,
        alt="The entropy of a coin against its chance of heads: an arch that is 0 at both ends "
        "and 1 bit at one half.",
    )
    heads = (1 - np.cos(np.linspace(0, np.pi, 61))) / 2
    ax.plot(heads, [pg.entropy([p, 1 - p]) for p in heads], color=CYAN, lw=3)
    bent = pg.entropy([0.9, 0.1])
    ax.plot([0.5, 0.9], [1, bent], "o", ms=9, color=AMBER, mec=PAPER)
    label(ax, 0.5, 1, "fair: 1 bit", dy=14, color=AMBER_TEXT)
    label(ax, 0.9, bent, f"9 heads in 10: {bent:.2f} bits", dx=-10, ha="right", color=AMBER_TEXT)
    ax.set(xlim=(0, 1), ylim=(0, 1.2), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    ax.set(xlabel="probability of heads", ylabel="entropy in bits")
    return fig


def two_perplexities() -> Figure:
    """The perplexity of the model's predictions, beside its perplexity on the text."""
    texts = [toy.PRESETS[0], toy.PRESETS[2]]
    values = [(sources.prediction_perplexity(t), pg.perplexity(toy.target_probs(t))) for t in texts]
    said = [f"On “{t}” {a:.2f} and {b:.2f}." for t, (a, b) in zip(texts, values, strict=True)]
    fig, axes = style.figure(
        2.6, nrows=2, alt=f"2 to the entropy, and to the cross-entropy. {' '.join(said)}"
    )
    for ax, text, pair in zip(axes, texts, values, strict=True):
        ax.barh(["from entropy", "from cross-entropy"], pair, 0.72, color=[GREY, CYAN])
        for row, value in enumerate(pair):
            label(ax, value, row, f"{value:.2f}", dx=4, ha="left", weight="bold")
        ax.set(title=text, xlim=(0, 103), ylim=(1.5, -0.5), xticks=[])
        ax.spines["bottom"].set_visible(False)
        ax.tick_params(length=0, labelcolor=INK)
    return fig
