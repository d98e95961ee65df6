"""The numbers and figures of practice/long-texts.md."""

from matplotlib.figure import Figure

import perplexity_guide as pg
from drawing import style
from drawing.style import AMBER, CYAN, CYAN_TEXT, GREY, MUTED, ON_FILL, label
from experiments.wikitext import tally
from recordings import recording
from widgets.windows.data import SIZE, STRIDE, TOKENS

WIKITEXT = recording("wikitext")
BY_CONTEXT = [pg.Tally(band["total_nats"], band["tokens"]) for band in WIKITEXT["by_context"]]
DISJOINT, OVERLAPPING = tally("guide"), tally("guide_overlapping")


def stride_row(stride: int, run: str) -> tuple[str, int, str, str]:
    total, windows = tally(run), WIKITEXT["runs"][run]["windows"]
    return f"{stride:,}", windows, f"{total.tokens:,}", f"{total.perplexity:.2f}"


STRIDES = [stride_row(1024, "guide"), stride_row(512, "guide_overlapping")]


def scored_tokens(length: int, size: int, stride: int) -> int:
    return sum(window.stop - window.first_target for window in pg.windows(length, size, stride))


def windows() -> Figure:
    """The explorer as it opens: a row for each window, a column for each token."""
    spans = pg.windows(len(TOKENS), SIZE, STRIDE)
    fig, ax = style.canvas(
        14 + 7 * len(spans),
        alt=f"{len(spans)} windows of {SIZE} tokens, each {STRIDE} further along a text of "
        f"{len(TOKENS)}. Each scores only the tokens that no earlier window reached.",
    )
    step = 87 / len(TOKENS)
    bottom = 10 + 7 * len(spans)
    label(ax, 0, bottom, "context", ha="left", color=MUTED)
    for column, token in enumerate(TOKENS):
        label(ax, 13 + step * (column + 0.5), 3, token)
    for row, (start, stop, first_target) in enumerate(spans):
        y = 7 + 7 * row
        label(ax, 0, y + 2.7, str(row + 1), ha="left", color=MUTED)
        for column in range(start, stop):
            x, scored = 13 + step * (column + 0.5), column >= first_target
            style.box(ax, x - step / 2 + 0.4, y, step - 0.8, 5.4, fill=AMBER if scored else GREY)
            if scored:
                ax.plot(x, y + 2.7, "o", color=ON_FILL, ms=4)
                label(ax, x, bottom, str(column - start), weight="bold")
    return fig


def loss_by_position() -> Figure:
    """GPT-2's mean surprisal on WikiText, by how many tokens of its window came before."""
    bands = recording("wikitext")["by_context"]
    bits = [pg.Tally(band["total_nats"], band["tokens"]).bits_per_token for band in bands]
    names = [
        f"{band['least']} to {band['most']:,}"
        if band["most"] > band["least"]
        else str(band["most"])
        for band in bands
    ]
    fig, ax = style.figure(
        3.5,
        alt=f"Bars of mean surprisal, which fall from {bits[0]:.1f} bits with one token of "
        f"context to {bits[-1]:.1f} bits with {names[-1]}.",
    )
    ax.barh(names, bits, 0.72, color=CYAN)
    for row, value in enumerate(bits):
        label(ax, value, row, f"{value:.2f}", dx=4, ha="left", color=CYAN_TEXT, weight="bold")
        label(ax, 1.5 * max(bits), row, f"{2**value:,.0f}", ha="right")
    for x, text, side in [(-0.4, "context", "right"), (0.4, "bits per token", "left")]:
        label(ax, x, -1, text, ha=side, color=MUTED)
    label(ax, 1.5 * max(bits), -1, "perplexity", ha="right", color=MUTED)
    ax.set(xlim=(0, 1.5 * max(bits)), ylim=(len(bits) - 0.4, -0.5), xticks=[])
    ax.spines["bottom"].set_visible(False)
    ax.tick_params(length=0, labelcolor=style.INK)
    return fig
