"""The one look of every figure.

Amber is the observed token and the mean; cyan is surprisal. Violet is a second series, and rose a
wrong value. Each colour here has a twin for the dark theme in docs/assets/site.css.
"""

from typing import Any

import matplotlib as mpl
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

INK = "#1d2733"  # text and main lines
MUTED = "#566270"  # secondary text and axes
GREY = "#aab4c0"  # neutral bars
FAINT = "#dfe4ea"  # grid lines and outlines
PANEL = "#f4f6f9"  # the ground of a box
PAPER = "#ffffff"  # the page
AMBER = "#f4a825"
AMBER_TEXT = "#965400"  # amber that is dark enough for text and thin lines
CYAN = "#35bcd6"
CYAN_TEXT = "#086e83"
VIOLET = "#6f4bd0"
ROSE = "#bf2f52"
ON_FILL = "#10171f"  # text that stands on amber or cyan, in either theme

CSS_NAMES = {
    INK: "ink",
    MUTED: "muted",
    GREY: "grey",
    FAINT: "faint",
    PANEL: "panel",
    PAPER: "paper",
    AMBER: "amber",
    AMBER_TEXT: "amber-text",
    CYAN: "cyan",
    CYAN_TEXT: "cyan-text",
    VIOLET: "violet",
    ROSE: "rose",
    ON_FILL: "on-fill",
}

# A phone shows a figure of this width at 0.92 pixels a point, so no type goes below SMALL.
WIDTH = 5.2  # inches
TEXT, SMALL, LARGE = 13, 12, 17  # points
DASHED, DOTTED = (0, (4, 2)), (0, (1, 2))

mpl.rcParams.update(
    {
        "axes.axisbelow": True,
        "axes.edgecolor": MUTED,
        "axes.facecolor": "none",
        "axes.labelcolor": MUTED,
        "axes.labelsize": SMALL,
        "axes.prop_cycle": cycler(color=[CYAN_TEXT, VIOLET, AMBER_TEXT, MUTED]),
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlelocation": "left",
        "axes.titlesize": TEXT,
        "axes.titleweight": "bold",
        "figure.facecolor": "none",
        "font.size": TEXT,
        "grid.color": FAINT,
        "hatch.color": INK,
        "lines.linewidth": 2,
        "patch.edgecolor": MUTED,
        "text.color": INK,
        "text.parse_math": False,
        "xtick.color": MUTED,
        "xtick.labelsize": SMALL,
        "ytick.color": MUTED,
        "ytick.labelsize": SMALL,
    }
)


def figure(height: float, alt: str, **subplots: Any) -> tuple[Figure, Any]:
    """A figure `height` inches tall with its text alternative, and its axes."""
    fig = Figure(figsize=(WIDTH, height), layout="constrained")
    fig.set_label(alt)
    return fig, fig.subplots(**subplots)


def canvas(height: float, alt: str) -> tuple[Figure, Axes]:
    """A blank sheet for a diagram: 100 units wide, `height` tall, with y running down."""
    fig = Figure(figsize=(WIDTH, WIDTH * height / 100))
    fig.set_label(alt)
    ax = fig.add_axes((0, 0, 1, 1), xlim=(0, 100), ylim=(height, 0))
    ax.set_axis_off()
    return fig, ax


def label(
    ax: Axes, x: float, y: float, text: str, dx: float = 0, dy: float = 0, **style: Any
) -> None:
    """Write text centred at a point, or `dx` and `dy` points right of and above it.

    Lines are placed one by one, so that they stay aligned in the reader's own font.
    """
    style = {"ha": "center", "va": "center", "size": SMALL, "annotation_clip": False, **style}
    lines, leading = text.split("\n"), 1.25 * style["size"]
    first = {"top": 0, "bottom": 1, "baseline": 1}.get(style["va"], 0.5) * (len(lines) - 1)
    for number, line in enumerate(lines):
        offset = (dx, dy + (first - number) * leading)
        ax.annotate(line, (x, y), offset, textcoords="offset points", **style)


def box(
    ax: Axes, x: float, y: float, width: float, height: float, text: str = "", fill: str = PANEL
) -> None:
    """A rounded box on a canvas, from its top left corner, with centred text."""
    bright = fill in (AMBER, CYAN)
    shape = f"round,pad=0,rounding_size={min(1, width / 2, height / 2)}"
    edge = "none" if bright else GREY
    ax.add_patch(FancyBboxPatch((x, y), width, height, boxstyle=shape, fc=fill, ec=edge, lw=0.8))
    if text:
        label(ax, x + width / 2, y + height / 2, text, color=ON_FILL if bright else INK)


def arrow(
    ax: Axes, start: tuple[float, float], end: tuple[float, float], color: str = MUTED
) -> None:
    look = {"arrowstyle": "-|>", "color": color, "lw": 1.3, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", end, start, arrowprops=look, annotation_clip=False)


def log_ticks(ax: Axes, axis: str, ticks: list[float]) -> None:
    """Make the axis "x" or "y" logarithmic, with plain numbers at these ticks."""
    ax.set(**{f"{axis}scale": "log"})
    getattr(ax, f"{axis}axis").set_ticks(ticks, [f"{tick:,g}" for tick in ticks])
    getattr(ax, f"{axis}axis").set_ticks([], minor=True)


def bars_and_line(
    ax: Axes, tokens: list[str], heights: list[float], level: float, name: str, digits: int = 2
) -> None:
    """A cyan bar for each token, crossed by a dashed amber line with its name at the right."""
    ax.bar(range(len(heights)), heights, 0.86, color=CYAN)
    for x, height in enumerate(heights):
        label(ax, x, 0, f"{height:.{digits}f}", dy=11, color=ON_FILL)
    right = len(heights) - 0.5
    ax.plot([-0.6, right], [level, level], ls=DASHED, color=AMBER_TEXT)
    label(ax, right, level, name, dx=5, ha="left", color=AMBER_TEXT, weight="bold")
    ax.set_xticks(range(len(heights)), tokens, color=INK, size=TEXT)
    ax.tick_params("x", length=0)
