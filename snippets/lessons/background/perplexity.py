"""The figure of background/perplexity.md."""

from matplotlib.figure import Figure

import perplexity_guide as pg
from drawing import style
from drawing.style import AMBER_TEXT, CYAN, DASHED, INK, ON_FILL, label
from experiments.example import PROBS, TOKENS, N


def options() -> Figure:
    """Perplexity as the geometric mean of 1 / P, which levels the bars on a logarithmic axis."""
    sizes, mean = [1 / p for p in PROBS], pg.perplexity(PROBS)
    fig, ax = style.figure(
        2.8,
        alt=f"A bar for each of the six tokens, at 1 over its probability on a logarithmic axis: "
        f"from {min(sizes):.2f} to {max(sizes):.2f}. A line marks their geometric mean, "
        f"{mean:.2f}.",
    )
    ax.bar(range(N), [size - 1 for size in sizes], 0.78, bottom=1, color=CYAN)
    for x, size in enumerate(sizes):
        label(ax, x, 1, f"{size:.2f}", dy=11, color=ON_FILL)
    ax.plot([-0.6, N - 0.5], [mean, mean], ls=DASHED, color=AMBER_TEXT)
    name = f"geometric\nmean {mean:.2f}"
    label(ax, N - 0.5, mean, name, dx=5, ha="left", color=AMBER_TEXT, weight="bold")
    ax.set_xticks(range(N), TOKENS, color=INK, size=style.TEXT)
    ax.tick_params("x", length=0)
    style.log_ticks(ax, "y", [1, 2, 3, 4, 5])
    ax.set(xlim=(-0.6, N + 1.2), ylim=(1, 5.2), ylabel="1 / P (log scale)")
    return fig
