"""The pictures of the pages under docs/uses/."""

from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from experiments.uses import contamination, detection, filtering, ladder, long_context, reading
from experiments.uses.estimates import total
from figures import style
from figures.style import AMBER_TEXT, CYAN, CYAN_TEXT, DASHED, GREY, INK, MUTED, VIOLET, label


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


def memorization() -> Figure:
    runs = contamination.PASSAGES
    lines = {t: [total(run[t]).perplexity for run in runs.values()] for t in contamination.TEXTS}
    said = "; ".join(f"{text}, {line[0]:.1f} to {line[-1]:.1f}" for text, line in lines.items())
    fig, ax = style.figure(3.5, alt=f"Perplexity from the smallest model to the largest: {said}.")
    for text, line in lines.items():
        colour, dashes = (VIOLET, "-") if text.startswith("old") else (CYAN_TEXT, DASHED)
        ax.plot(line, marker="o", color=colour, ls=dashes)
        dy = {"old licence": 6, "new notices": -6}.get(text, 0)  # these two end close together
        label(ax, len(line) - 1, line[-1], text, dx=9, dy=dy, ha="left", color=colour)
    ax.set_xticks(range(len(runs)), [model.removeprefix("Pythia-") for model in runs])
    style.log_ticks(ax, "y", [3, 10, 30, 100, 300])
    ax.spines["bottom"].set_bounds(-0.2, len(runs) - 1)
    ax.set(xlim=(-0.2, len(runs) + 0.1), xlabel="size of Pythia", ylabel="perplexity")
    return fig


def detector() -> Figure:
    human = {f"human: {name}": row for name, row in detection.HUMAN.items()}
    sampled = {f"GPT-2, T = {name}": row for name, row in detection.SAMPLED.items()}
    rows = human | sampled
    said = "; ".join(f"{n}, {detection.flagged(row)} of {len(row)}" for n, row in rows.items())
    fig, ax = style.figure(3.6, alt=f"A dot for each passage's perplexity. Flagged: {said}.")
    _dots(ax, rows, violet=list(sampled))
    _threshold(ax, detection.THRESHOLD, "flagged", "passed")
    style.log_ticks(ax, "x", [1, 3, 10, 30, 100, 300])
    ax.set_xlabel("perplexity under GPT-2")
    return fig


def pile() -> Figure:
    said = "; ".join(f"{kind}, {filtering.kept(kind)}" for kind in filtering.PILE)
    fig, ax = style.figure(3.6, alt=f"A dot for each document's perplexity. Kept, of 8: {said}.")
    _dots(ax, filtering.PILE, violet=list(filtering.JUNK))
    _threshold(ax, filtering.THRESHOLD, "kept", "dropped")
    style.log_ticks(ax, "x", [1, 10, 100, 1000])
    ax.set_xlabel("perplexity under Pythia-70M")
    return fig


def garden_paths() -> Figure:
    verb = reading.MAIN_VERB
    effects = reading.effects(verb)
    fig, ax = style.figure(
        4.2,
        alt=f"The main verb's surprisal in {len(effects)} sentences. Leaving out the comma "
        f"changes it by {min(effects):.1f} to {max(effects):.1f} bits.",
    )
    names = []
    for row, pair in enumerate(zip(reading.RUN["comma"], reading.RUN["no_comma"], strict=True)):
        comma, without = (sentence[verb]["bits"] for sentence in pair)
        ax.plot([comma, without], [row, row], color=GREY)
        ax.plot(comma, row, "o", ms=8, color=CYAN_TEXT)
        ax.plot(without, row, "D", ms=7, color=VIOLET)
        names.append(" ".join(word["word"] for word in pair[1][verb - 3 : verb + 1]))
        if row == 0:
            label(ax, comma, row, "comma", dx=6, dy=15, ha="right", color=CYAN_TEXT)
            label(ax, without, row, "no comma", dx=-6, dy=15, ha="left", color=VIOLET)
    _rows(ax, names)
    ax.set(xlim=(0, None), ylim=(len(names) - 0.4, -1.3), xlabel="surprisal in bits")
    return fig


def positions() -> Figure:
    long, short = (
        [tally.bits_per_token for tally in long_context.by_position(key)]
        for key in ("by_position", "by_position_short")
    )
    fig, ax = style.figure(
        3,
        alt=f"The mean surprisal is {long[0]:.1f} bits at the start of a document. Near its end it "
        f"is {long[-1]:.1f} with the whole context, and {short[-1]:.1f} with the short window.",
    )
    ax.plot(short, marker="o", color=VIOLET, ls=DASHED)
    ax.plot(long, marker="o", color=CYAN_TEXT)
    last = len(long) - 1
    label(ax, last, short[-1], "short window", dy=25, ha="right", color=VIOLET)
    label(ax, last, min(long), "whole context", dy=-15, ha="right", color=CYAN_TEXT)
    ranges = list(pairwise(long_context.RUN["positions"]))
    ax.set_xticks(np.arange(len(ranges) + 1) - 0.5, long_context.RUN["positions"])
    ax.set(xlabel="position in the document, in tokens", ylabel="mean surprisal in bits")
    ax.margins(y=0.25)
    return fig


def gains() -> Figure:
    counts = long_context.tokens_by_gain()
    fig, ax = style.figure(
        2.6,
        alt=f"A histogram with a sharp peak of {counts[0]:,} tokens at a gain of 0 bits, "
        f"and a thin tail that reaches {max(counts)} bits.",
    )
    ax.bar(list(counts), list(counts.values()), 0.85, color=CYAN)
    style.log_ticks(ax, "y", [1, 10, 100, 1000])
    ax.set(ylim=(0.6, None), xlabel="bits saved by the whole context", ylabel="tokens")
    return fig


def _dots(ax: Axes, rows: dict[str, list[float]], violet: list[str]) -> None:
    """A row of dots for each group, spread a little up and down so that all can be seen."""
    for row, (name, values) in enumerate(rows.items()):
        heights = row + np.resize([-0.16, 0, 0.16], len(values))
        colour = VIOLET if name in violet else CYAN_TEXT
        ax.plot(sorted(values), heights, "o", ms=6, color=colour, mec=style.PAPER, mew=0.5)
    _rows(ax, list(rows))
    ax.set_ylim(len(rows) - 0.5, -1.1)


def _threshold(ax: Axes, value: float, below: str, above: str) -> None:
    ax.axvline(value, color=AMBER_TEXT, ls=DASHED, lw=1.5)
    label(ax, value, -0.8, below, dx=-7, ha="right", color=AMBER_TEXT, weight="bold")
    label(ax, value, -0.8, above, dx=7, ha="left", color=AMBER_TEXT, weight="bold")


def _rows(ax: Axes, names: list[str]) -> None:
    ax.set_yticks(range(len(names)), names, color=INK)
    ax.tick_params("y", length=0)
    ax.spines["left"].set_visible(False)
    ax.grid(axis="y")
