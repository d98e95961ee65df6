"""The pictures of the pages on n-grams, training, tokenization and bits per character."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from experiments import compression, neural, subwords, units, words
from figures import style
from figures.style import (
    AMBER,
    AMBER_TEXT,
    CYAN,
    CYAN_TEXT,
    DASHED,
    DOTTED,
    GREY,
    INK,
    MUTED,
    PAPER,
    ROSE,
    VIOLET,
    label,
)


def add_k() -> Figure:
    """The smoothing explorer, at rest."""
    ks, train, held_out = (values[1:] for values in words.add_k_sweep(2))
    k, lowest = words.result(2).k, min(held_out)
    fig, ax = style.figure(
        3.2,
        alt="A bigram's perplexity against k. On the training set it rises with k. On validation "
        f"it falls and rises, lowest at k = {k}, where it is {lowest:.0f}.",
    )
    ax.plot(ks, train, color=VIOLET, ls=DASHED)
    ax.plot(ks, held_out, color=CYAN_TEXT)
    ax.plot(k, lowest, "o", ms=9, color=AMBER, mec=PAPER)
    label(ax, k, lowest, f"best: {lowest:.0f}", dy=16, color=AMBER_TEXT, weight="bold")
    label(
        ax, ks[1], held_out[1], "validation set", dy=14, ha="left", color=CYAN_TEXT, weight="bold"
    )
    label(ax, ks[1], train[1], "training set", dy=16, ha="left", color=VIOLET, weight="bold")
    style.log_ticks(ax, "x", [0.0001, 0.01, 1])
    style.log_ticks(ax, "y", [30, 100, 300, 1000, 3000])
    ax.set(ylim=(30, 5000), xlabel="added count k", ylabel="perplexity")
    return fig


def unseen() -> Figure:
    rates = [words.trial("validation").unseen(order) for order in words.ORDERS]
    fig, ax = style.figure(
        1.9,
        alt="The fraction of validation n-grams absent from the training set, for orders 1 to 4: "
        f"{', '.join(f'{rate:.0%}' for rate in rates)}.",
    )
    ax.barh(range(len(rates)), 1, 0.72, color=style.FAINT)
    _rows(ax, [f"order {n}" for n in words.ORDERS], rates, "{:.0%}", ROSE)
    ax.set(xlim=(0, 1), title="Validation n-grams with a count of 0")
    return fig


def orders() -> Figure:
    results = [words.result(order) for order in words.ORDERS]
    lines = [
        ("add-one", [r.add_one for r in results], ROSE, 9),
        ("tuned add-k", [r.add_k for r in results], VIOLET, -9),
        ("interpolation", [r.interpolated for r in results], CYAN_TEXT, 0),
    ]
    said = "; ".join(f"{name} from {v[0]:.0f} to {v[-1]:.0f}" for name, v, _, _ in lines)
    fig, ax = style.figure(3.1, alt=f"Test perplexity as the order goes from 1 to 4: {said}.")
    for name, values, colour, dy in lines:
        ax.plot(words.ORDERS, values, "o-", color=colour)
        label(ax, 4, values[-1], name, dx=9, dy=dy / 2, ha="left", color=colour, weight="bold")
    style.log_ticks(ax, "y", [200, 500, 1000, 2000, 5000])
    ax.set(xlim=(0.85, 4.08), ylim=(200, 8000), xticks=words.ORDERS)
    ax.set(xlabel="order n", ylabel="test perplexity")
    return fig


def likelihood() -> Figure:
    fig, (left, right) = style.figure(
        2.5,
        ncols=2,
        alt="The likelihood of cat, dog, cat against the probability q of cat is a hill, and the "
        "perplexity is a valley. The top of one and the bottom of the other are both at 2/3.",
    )
    q = np.linspace(0.02, 0.995, 80)
    for ax, title, power, top in [(left, "Likelihood", 1, 0.18), (right, "Perplexity", -1 / 3, 6)]:
        best = (4 / 27) ** power
        ax.plot(q, (q * q * (1 - q)) ** power, color=CYAN, lw=3)
        ax.plot([2 / 3, 2 / 3], [0, best], ls=DASHED, color=AMBER_TEXT, lw=1.3)
        ax.plot(2 / 3, best, "o", ms=9, color=AMBER, mec=PAPER)
        label(ax, 2 / 3, best, f"{best:.3g}", dy=14, color=AMBER_TEXT, weight="bold")
        ax.set(title=title, xlim=(0, 1), ylim=(0, top), xlabel="q = P(cat)")
        ax.set_xticks([0, 2 / 3, 1], ["0", "2/3", "1"])
    left.set_yticks([0, 0.1], ["0", "0.1"])
    return fig


def training() -> Figure:
    curve = neural.training_curve()
    step, lowest, last = curve.steps[curve.best], curve.held_out[curve.best], curve.steps[-1]
    fig, ax = style.figure(
        3.3,
        alt=f"Perplexity during training. Both curves start near {curve.vocabulary_size}. The "
        f"training curve falls to {curve.train[-1]:.1f}. The validation curve falls to "
        f"{lowest:.1f} at step {step}, then climbs to {curve.held_out[-1]:.1f}.",
    )
    ax.axhline(curve.vocabulary_size, ls=DOTTED, color=MUTED, lw=1.3)
    uniform = f"uniform: V = {curve.vocabulary_size}"
    label(ax, last / 2, curve.vocabulary_size, uniform, dy=9, color=MUTED)
    ax.plot(curve.steps, curve.train, color=VIOLET, ls=DASHED)
    ax.plot(curve.steps, curve.held_out, color=CYAN_TEXT)
    ax.plot(step, lowest, "o", ms=9, color=AMBER, mec=PAPER)
    label(ax, step, lowest, "early stopping", dx=17, dy=20, color=AMBER_TEXT, weight="bold")
    label(ax, last, curve.train[-1], "training set", dy=16, ha="right", color=VIOLET, weight="bold")
    label(ax, last, 13, "validation set", ha="right", color=CYAN_TEXT, weight="bold")
    ax.set(ylim=(0, 30), xticks=range(0, last + 1, 2000), yticks=[1, 10, 20])
    ax.set(xlabel="training steps", ylabel="perplexity per character")
    return fig


def tokenizations() -> Figure:
    text, ends = "the harpooneer slept", (subwords.SIZES[1], subwords.SIZES[-1])
    rows = {
        f"bytes, V = {subwords.BYTES}": list(text),
        **{f"subwords, V = {size:,}": subwords.pieces(text, size) for size in ends},
        "words": text.replace(" ", "\n ").split("\n"),
    }
    said = "; ".join(f"{name}: {len(pieces)} tokens" for name, pieces in rows.items())
    fig, ax = style.canvas(60, alt=f"The phrase “{text}” tokenized in four ways. {said}.")
    step = 99 / len(text)
    for row, (name, pieces) in enumerate(rows.items()):
        x, y = 0.5, 15 * row + 6
        label(ax, x, y - 3, name, ha="left", color=MUTED)
        label(ax, 99, y - 3, f"N = {len(pieces)}", ha="right", weight="bold")
        for piece in pieces:
            style.box(ax, x, y, step * len(piece) - 0.6, 7, piece.replace(" ", "·"))
            x += step * len(piece)
    return fig


def vocabularies() -> Figure:
    tallies = [subwords.row(size).tally for size in subwords.SIZES]
    panels: list[tuple[str, list[float], str, str]] = [
        ("Tokens, N", [t.tokens for t in tallies], "{:,}", GREY),
        ("Perplexity", [t.perplexity for t in tallies], "{:.1f}", VIOLET),
        ("NLL, bits", [t.tokens * t.bits_per_token / 1000 for t in tallies], "{:.0f}k", CYAN),
    ]
    said = "; ".join(f"{n} from {f.format(v[0])} to {f.format(v[-1])}" for n, v, f, _ in panels)
    fig, axes = style.figure(2.0, ncols=3, sharey=True, alt=f"As the vocabulary grows: {said}.")
    for ax, (title, values, form, colour) in zip(axes, panels, strict=True):
        _rows(ax, [f"V = {size:,}" for size in subwords.SIZES], values, form, colour)
        ax.set(title=title, xlim=(0, 2.05 * max(values)))
    return fig


def divisions() -> Figure:
    """The explorer of units, at rest."""
    averages = units.averages()
    said = "; ".join(f"{s.pieces} {s.unit}s, perplexity {s.perplexity:.2f}" for s in averages)
    fig, ax = style.canvas(
        58, alt=f"One bar of {units.total_bits():.3f} bits, divided in four ways: {said}."
    )
    for row, average in enumerate(averages):
        y = 14.5 * row + 6
        label(
            ax,
            0.5,
            y - 3,
            f"{average.pieces} {average.unit}s of {average.bits:.3f} bits",
            ha="left",
        )
        label(ax, 99.5, y - 3, f"perplexity {average.perplexity:.2f}", ha="right", weight="bold")
        ax.bar(0.5, 6, 99, y, align="edge", color=CYAN)
        ax.vlines(np.linspace(0.5, 99.5, average.pieces + 1)[1:-1], y, y + 6, color=PAPER, lw=1.5)
    return fig


def compressors() -> Figure:
    ours = {f"order {n}": bits for n, bits in compression.model_bits_per_byte().items()}
    theirs = {name: compression.compressor_bits_per_byte(name) for name in compression.COMPRESSORS}
    rows = dict(sorted({"plain text": 8, **ours, **theirs}.items(), key=lambda row: -row[1]))
    said = ", ".join(f"{name} {bits:.2f}" for name, bits in rows.items())
    fig, ax = style.figure(3.3, alt=f"Bits per byte on the test set: {said}.")
    colours = [CYAN if name in ours else VIOLET if name in theirs else GREY for name in rows]
    _rows(ax, list(rows), list(rows.values()), "{:.2f}", colours)
    label(
        ax,
        4.6,
        list(rows).index("order 2"),
        "← a byte model",
        ha="left",
        color=CYAN_TEXT,
        weight="bold",
    )
    label(
        ax, 4.6, list(rows).index("gzip"), "← a compressor", ha="left", color=VIOLET, weight="bold"
    )
    ax.set(xlim=(0, 9), title="Bits per byte on the test set")
    return fig


def _rows(
    ax: Axes, names: list[str], values: Sequence[float], form: str, colour: str | list[str]
) -> None:
    """Bars that run to the right, each with its name before it and its value after it."""
    ax.barh(range(len(names)), values, 0.72, color=colour)
    for row, value in enumerate(values):
        label(ax, value, row, form.format(value), dx=4, ha="left")
    ax.set_yticks(range(len(names)), names)
    ax.set(ylim=(len(names) - 0.4, -0.6), xticks=[])
    ax.spines["bottom"].set_visible(False)
    ax.tick_params(length=0, labelcolor=INK)
