"""The figures of background/objective.md."""

import numpy as np
from matplotlib.figure import Figure

from drawing import style
from drawing.style import (
    AMBER,
    AMBER_TEXT,
    CYAN,
    CYAN_TEXT,
    DASHED,
    DOTTED,
    MUTED,
    PAPER,
    VIOLET,
    label,
)
from experiments import neural


def likelihood() -> Figure:
    fig, (left, right) = style.figure(
        2.5,
        ncols=2,
        alt="The likelihood of cat, dog, cat against the probability q of cat is a hill, and the "
        "perplexity is a valley. The top of one and the bottom of the other are both at 2/3.",
    )
    q = np.linspace(0.02, 0.995, 80)
    for ax, title, power, top in [(left, "Likelihood", 1, 0.18), (right, "Perplexity", -1 / 3, 6)]:
        best = (4 / 27) ** power
        ax.plot(q, (q * q * (1 - q)) ** power, color=CYAN, lw=3)
        ax.plot([2 / 3, 2 / 3], [0, best], ls=DASHED, color=AMBER_TEXT, lw=1.3)
        ax.plot(2 / 3, best, "o", ms=9, color=AMBER, mec=PAPER)
        label(ax, 2 / 3, best, f"{best:.3g}", dy=14, color=AMBER_TEXT, weight="bold")
        ax.set(title=title, xlim=(0, 1), ylim=(0, top), xlabel="q = P(cat)")
        ax.set_xticks([0, 2 / 3, 1], ["0", "2/3", "1"])
    left.set_yticks([0, 0.1], ["0", "0.1"])
    return fig


def training() -> Figure:
    curve = neural.training_curve()
    step, lowest, last = curve.steps[curve.best], curve.held_out[curve.best], curve.steps[-1]
    fig, ax = style.figure(
        3.3,
        alt=f"Perplexity during training. Both curves start near {curve.vocabulary_size}. The "
        f"training curve falls to {curve.train[-1]:.1f}. The validation curve falls to "
        f"{lowest:.1f} at step {step}, then climbs to {curve.held_out[-1]:.1f}.",
    )
    ax.axhline(curve.vocabulary_size, ls=DOTTED, color=MUTED, lw=1.3)
    uniform = f"uniform: V = {curve.vocabulary_size}"
    label(ax, last / 2, curve.vocabulary_size, uniform, dy=9, color=MUTED)
    ax.plot(curve.steps, curve.train, color=VIOLET, ls=DASHED)
    ax.plot(curve.steps, curve.held_out, color=CYAN_TEXT)
    ax.plot(step, lowest, "o", ms=9, color=AMBER, mec=PAPER)
    label(ax, step, lowest, "early stopping", dx=17, dy=20, color=AMBER_TEXT, weight="bold")
    label(ax, last, curve.train[-1], "training set", dy=16, ha="right", color=VIOLET, weight="bold")
    label(ax, last, 13, "validation set", ha="right", color=CYAN_TEXT, weight="bold")
    ax.set(ylim=(0, 30), xticks=range(0, last + 1, 2000), yticks=[1, 10, 20])
    ax.set(xlabel="training steps", ylabel="perplexity per character")
    return fig
