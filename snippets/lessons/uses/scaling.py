"""The numbers and figure of uses/scaling.md."""

import math

from matplotlib.figure import Figure

from drawing import style
from drawing.style import CYAN, CYAN_TEXT, DASHED, MUTED, label
from experiments import ladder
from experiments.estimates import perplexity

MODELS = tuple(ladder.PYTHIA_SIZES)
ROWS = [(m, f"{ladder.loss(m):.2f}", f"{perplexity(ladder.NEURAL[m]):.1f}") for m in MODELS]
ALL, SMALL, LARGE = map(ladder.exponent, (MODELS, MODELS[:3], MODELS[-3:]))
PREDICTED = math.exp(ladder.fitted_loss(ladder.PYTHIA_SIZES[MODELS[-1]], MODELS[:3]))
MEASURED = math.exp(ladder.loss(MODELS[-1]))


def scaling() -> Figure:
    sizes = ladder.PYTHIA_SIZES
    said = "; ".join(f"{model}, {ladder.loss(model):.2f}" for model in sizes)
    fig, ax = style.figure(3.5, alt=f"Loss falls with size, near a line on log axes: {said}.")
    ends = [0.7e6, 5e8]
    ax.plot(ends, [ladder.kaplan_loss(n) for n in ends], color=MUTED, ls=DASHED, lw=1.5)
    ax.plot(ends, [ladder.fitted_loss(n) for n in ends], color=CYAN)
    for model, size in sizes.items():
        ax.plot(size, ladder.loss(model), "o", ms=8, color=CYAN_TEXT, mec=style.PAPER)
        name = model.removeprefix("Pythia-")
        label(ax, size, ladder.loss(model), name, dx=5, dy=11, ha="left", color=CYAN_TEXT)
    published = "Kaplan and others,\non their own test set"
    label(ax, 1.5e7, ladder.kaplan_loss(1.5e7), published, dx=-4, dy=-22, ha="right", color=MUTED)
    style.log_ticks(ax, "x", [1e6, 1e7, 1e8])
    ax.set_xticklabels(["1 million", "10 million", "100 million"])
    style.log_ticks(ax, "y", [2.5, 3, 3.5, 4, 4.5])
    ax.set(xlim=(0.6e6, 8e8), xlabel="non-embedding parameters", ylabel="loss in nats per token")
    return fig
