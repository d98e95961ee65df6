"""The numbers and figure of tutorial/look.md."""

from statistics import fmean

from matplotlib.figure import Figure

import perplexity_guide as pg
from drawing import style
from drawing.style import CYAN_TEXT, GREY, INK, MUTED, VIOLET, label
from experiments.example import BITS, GARBLED, TEXT, V
from perplexity_guide.teaching import toy


def token_rows() -> list[list[str]]:
    """Each token's context, probability and surprisal, and the mean surprisal so far."""
    rows = []
    for i, prediction in enumerate(toy.predictions(TEXT)):
        context = prediction.context.replace(toy.START, "(start)")
        numbers = [f"{prediction.prob:.5f}", f"{BITS[i]:.3f}", f"{fmean(BITS[: i + 1]):.3f}"]
        rows.append([context, prediction.token, *numbers])
    return rows


MODELS = [("confident", CYAN_TEXT, "o"), ("uncertain", VIOLET, "D")]


def two_alphas() -> Figure:
    """Both models on all five presets."""
    scores = {
        text: [pg.perplexity(toy.target_probs(text, a)) for a in (toy.CONFIDENT, toy.UNCERTAIN)]
        for text in toy.PRESETS
    }
    said = "; ".join(f"{text}, {a:.2f} against {b:.2f}" for text, (a, b) in scores.items())
    fig, ax = style.figure(
        4.3, alt=f"The confident model's perplexity against the uncertain's: {said}."
    )
    for row, (text, pair) in enumerate(scores.items()):
        label(ax, 1, row, text, dy=19, ha="left", color=INK)
        ax.plot([1, 500], [row, row], color=style.FAINT, lw=1)
        ax.plot(pair, [row, row], color=GREY, lw=3)
        for value, (name, colour, marker) in zip(pair, MODELS, strict=True):
            best = value == min(pair)
            ax.plot(value, row, marker, ms=8, color=colour)
            look = {"ha": "right" if best else "left", "weight": "bold" if best else "normal"}
            named = f"{name} {value:.2f}" if text == GARBLED else f"{value:.2f}"
            label(ax, value, row, named, -3 if best else 3, -12, color=colour, **look)
    style.log_ticks(ax, "x", [1, 3, V, 30, 100])
    ax.set(xlim=(1, 500), ylim=(len(scores) - 0.4, -0.65), yticks=[])
    ax.set_xlabel("perplexity (lower is better)", color=MUTED)
    ax.spines["left"].set_visible(False)
    return fig
