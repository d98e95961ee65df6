"""The figure of walkthrough/4-cross-entropy.md."""

from matplotlib.figure import Figure

from drawing import style
from drawing.bars import surprisal_bars
from experiments.example import BITS, TOKENS, H, N


def mean_line() -> Figure:
    fig, ax = style.figure(
        2.9,
        alt=f"The six blocks side by side. A dashed line crosses them at their mean, {H:.3f} bits; "
        "mat stands far above it, on and the second the well below.",
    )
    surprisal_bars(ax, TOKENS, BITS, digits=3)
    ax.set(xlim=(-0.6, N + 0.95), ylim=(0, 2.4), yticks=[0, 1, 2])
    return fig
