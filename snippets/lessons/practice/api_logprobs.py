"""The figures of practice/api-logprobs.md."""

import math
from functools import cache

import numpy as np
from matplotlib.figure import Figure

import perplexity_guide as pg
from drawing import style
from drawing.style import AMBER, AMBER_TEXT, CYAN, CYAN_TEXT, MUTED, label
from perplexity_guide import toy

TOKENS = [*toy.PRESETS[0].split(), "and"]
LOGPROBS = [None, *(round(math.log(p), 2) for p in toy.target_probs(" ".join(TOKENS))[1:])]


def echo() -> Figure:
    fig, ax = style.canvas(
        36,
        alt="Seven tokens with their log-probabilities. The first is null and is left out. The "
        "next five are the prompt's scores. The last was generated and is no part of the prompt.",
    )
    for i, (token, logprob) in enumerate(zip(TOKENS, LOGPROBS, strict=True)):
        x, scored = 1 + 14.1 * i, 0 < i < len(TOKENS) - 1
        label(ax, x + 6.6, 12, token, size=style.TEXT, weight="bold")
        text = "null" if logprob is None else f"{logprob:.2f}".replace("-", "−")
        style.box(ax, x, 16, 13.2, 8, text, CYAN if scored else style.PANEL)
    for left, right, text in [(1, 84.7, "the prompt you sent"), (85.6, 98.8, "output")]:
        ax.plot([left, left, right, right], [8.5, 7, 7, 8.5], color=MUTED, lw=1.2)
        label(ax, (left + right) / 2, 3.5, text, color=MUTED)
    ax.plot([15.1, 15.1, 84.7, 84.7], [25.5, 27, 27, 25.5], color=CYAN_TEXT, lw=1.2)
    label(ax, 50, 31, "scored: N = 5", color=CYAN_TEXT, weight="bold")
    label(ax, 7.6, 30.5, "no\ncontext", color=MUTED)
    label(ax, 92.2, 30.5, "not our\ntext", color=MUTED)
    return fig


@cache
def own_output(temperature: float) -> float:
    """The toy model's perplexity on an endless text that it samples at this temperature."""
    logprobs = np.log([list(toy.distribution(word).values()) for word in toy.VOCABULARY])
    sampler = pg.softmax(logprobs, temperature)
    # Staying put half the time keeps the stationary distribution, and damps any cycle.
    stationary = np.linalg.matrix_power((sampler + np.eye(len(sampler))) / 2, 1024)[0]
    return math.exp(-stationary @ (sampler * logprobs).sum(axis=1))


def temperature() -> Figure:
    low, high = 0.1, 2.0
    fig, ax = style.figure(
        2.8,
        alt=f"The toy model's perplexity on its own output rises from {own_output(low):.2f} at "
        f"temperature {low} to {own_output(high):.2f} at temperature {high:g}.",
    )
    temperatures = np.linspace(low, high, 39).tolist()
    ax.plot(temperatures, [own_output(t) for t in temperatures], color=CYAN, lw=3)
    for t in (low, 1.0, high):
        ax.plot(t, own_output(t), "o", ms=9, color=AMBER, mec=style.PAPER)
        label(ax, t, own_output(t), f"{own_output(t):.2f}", dy=14, color=AMBER_TEXT, weight="bold")
    ax.set(xlim=(0, 2.15), ylim=(1, 1.2 * own_output(high)), xticks=[0, 0.5, 1, 1.5, 2])
    ax.set(xlabel="sampling temperature", ylabel="perplexity of the output")
    return fig
