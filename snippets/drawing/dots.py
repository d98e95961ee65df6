"""Named rows of dots, and a threshold across them."""

import numpy as np
from matplotlib.axes import Axes

from drawing import style
from drawing.style import AMBER_TEXT, CYAN_TEXT, DASHED, INK, VIOLET, label


def dot_rows(ax: Axes, rows: dict[str, list[float]], violet: list[str]) -> None:
    """A row of dots for each group, spread a little up and down so that all can be seen."""
    for row, (name, values) in enumerate(rows.items()):
        heights = row + np.resize([-0.16, 0, 0.16], len(values))
        colour = VIOLET if name in violet else CYAN_TEXT
        ax.plot(sorted(values), heights, "o", ms=6, color=colour, mec=style.PAPER, mew=0.5)
    name_rows(ax, list(rows))
    ax.set_ylim(len(rows) - 0.5, -1.1)


def threshold_line(ax: Axes, value: float, below: str, above: str) -> None:
    ax.axvline(value, color=AMBER_TEXT, ls=DASHED, lw=1.5)
    label(ax, value, -0.8, below, dx=-7, ha="right", color=AMBER_TEXT, weight="bold")
    label(ax, value, -0.8, above, dx=7, ha="left", color=AMBER_TEXT, weight="bold")


def name_rows(ax: Axes, names: list[str]) -> None:
    ax.set_yticks(range(len(names)), names, color=INK)
    ax.tick_params("y", length=0)
    ax.spines["left"].set_visible(False)
    ax.grid(axis="y")
