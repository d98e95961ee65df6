"""The numbers and figures of background/softmax.md."""

import numpy as np
from matplotlib.figure import Figure

import perplexity_guide as pg
from drawing import style
from drawing.style import (
    AMBER,
    AMBER_TEXT,
    CYAN_TEXT,
    DOTTED,
    GREY,
    INK,
    MUTED,
    ROSE,
    VIOLET,
    label,
)
from experiments import tempering
from perplexity_guide import toy


def temperature_rows() -> list[list[str]]:
    """The perplexity of each sentence at four temperatures."""
    texts = tempering.TEXTS.values()
    return [
        [f"{temperature}", *(f"{tempering.perplexity(text, temperature):,.2f}" for text in texts)]
        for temperature in (0.5, 1, 2, 100)
    ]


def best_temperature(text: str) -> float:
    return min(tempering.TEMPERATURES, key=lambda t: tempering.perplexity(text, t))


def temperatures() -> Figure:
    """The temperature explorer, at rest."""
    at_four = [f"{n.lower()} {tempering.perplexity(t, 4):.1f}" for n, t in tempering.TEXTS.items()]
    fig, ax = style.figure(
        3.2,
        alt="Perplexity against temperature for three sentences. The fluent one is best below 1, "
        f"the others above it. All approach 12; at temperature 4: {', '.join(at_four)}.",
    )
    looks = [(CYAN_TEXT, 2.6, -14), (VIOLET, 0.7, -24), (ROSE, 1.6, 12)]
    for (name, text), (colour, x, dy) in zip(tempering.TEXTS.items(), looks, strict=True):
        curve = [tempering.perplexity(text, t) for t in tempering.TEMPERATURES]
        ax.plot(tempering.TEMPERATURES, curve, color=colour)
        y = tempering.perplexity(text, x)
        label(ax, x, y, name.lower(), dy=dy, ha="left", color=colour, weight="bold")
    size = len(toy.VOCABULARY)
    ax.axhline(size, ls=DOTTED, color=MUTED, lw=1.3)
    label(ax, 4, size, f"V = {size}", dx=5, ha="left", color=MUTED)
    style.log_ticks(ax, "y", [1, 3, 10, 30, 100])
    ax.set(xlim=(0.25, 4), ylim=(1, 100), xticks=[1, 2, 3, 4])
    ax.set(xlabel="temperature T", ylabel="perplexity")
    return fig


def softmax_steps() -> Figure:
    logits = np.array([2.0, 1.0, -1.0])
    columns = {"logit z": logits, "exp(z)": np.exp(logits), "probability": pg.softmax(logits)}
    said = "; ".join(f"{name} {values.round(3).tolist()}" for name, values in columns.items())
    fig, axes = style.figure(2.3, ncols=3, alt=f"Three bar charts over sat, ran and dog: {said}.")
    for ax, (title, values) in zip(axes, columns.items(), strict=True):
        ax.bar(["sat", "ran", "dog"], values, 0.74, color=[AMBER, GREY, GREY])
        for x, value in enumerate(values):
            text = f"{value:g}" if values is logits else f"{value:.2f}"
            label(ax, x, max(value, 0), text.replace("-", "−"), dy=9)
        ax.plot([-0.45, 2.45], [0, 0], color=MUTED, lw=0.8)
        ax.set_title(title, loc="center")
        ax.set(ylim=(-0.55 * values.max(), 1.25 * values.max()), yticks=[])
        ax.margins(x=0.14)
        ax.spines[:].set_visible(False)
        ax.tick_params(length=0, labelcolor=INK)
    return fig


def truncation() -> Figure:
    probs = dict(sorted(toy.distribution("the").items(), key=lambda item: -item[1])[:5])
    top = list(probs.values())[:2]
    kept = [*(p / sum(top) for p in top), 0, 0, 0]
    fig, axes = style.figure(
        2.1,
        ncols=2,
        sharey=True,
        alt=f"The five likeliest words after “the”. The observed token, mat, has "
        f"{probs['mat']:.3f}. When only the top two are kept, it has 0.",
    )
    panels = {"The model": list(probs.values()), "Its top 2": kept}
    for ax, (title, values) in zip(axes, panels.items(), strict=True):
        ax.barh(list(probs), values, 0.74, color=[AMBER if w == "mat" else GREY for w in probs])
        for row, (word, p) in enumerate(zip(probs, values, strict=True)):
            look = {"color": AMBER_TEXT, "weight": "bold"} if word == "mat" else {"color": MUTED}
            label(ax, p, row, f"{p:.3f}" if p else "0", 4, 0, ha="left", **look)
        ax.set(title=title, xlim=(0, 0.75), ylim=(4.6, -0.6), xticks=[])
        ax.spines["bottom"].set_visible(False)
        ax.tick_params(length=0, labelcolor=INK)
    return fig
