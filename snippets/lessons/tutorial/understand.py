"""The numbers and figures of tutorial/understand.md."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import perplexity_guide as pg
from drawing import style
from drawing.style import AMBER, AMBER_TEXT, CYAN, CYAN_TEXT, GREY, INK, MUTED, VIOLET, box, label
from experiments.example import GARBLED, PPL, PROBS, TEXT, TOKENS, TOTAL, H, N
from perplexity_guide import toy
from recordings import recording


def loss_rows() -> list[list[str]]:
    """Each token's probability and surprisal in nats, then their sum and their mean."""
    rows = [[t, f"{p:.5f}", f"{-math.log(p):.3f}"] for t, p in zip(TOKENS, PROBS, strict=True)]
    nll = -sum(math.log(p) for p in PROBS)
    return [*rows, ["Sum", "", f"{nll:.3f}"], ["**Mean**", "", f"**{nll / N:.3f}**"]]


def model() -> Figure:
    """A context goes in, and a probability for every word comes out."""
    *context, observed = TOKENS
    ranked = sorted(toy.distribution(context[-1]).items(), key=lambda pair: -pair[1])
    shown = [*ranked[:5], (f"{len(ranked) - 5} others", sum(p for _, p in ranked[5:]))]
    said = ", ".join(f"{word} {p:.3f}" for word, p in shown)
    fig, ax = style.canvas(52, alt=f"After the cat sat on the, the model gives {said}.")
    for t, token in enumerate(context):
        box(ax, 1 + 11 * t, 1, 10.2, 7.5, token)
    box(ax, 56, 1, 10.2, 7.5, "?", style.PAPER)
    ax.plot([1, 1, 55.2, 55.2], [9.5, 11, 11, 9.5], color=MUTED, lw=1.3)
    style.arrow(ax, (11.5, 11), (11.5, 24))
    label(ax, 13.5, 15, "context", ha="left", color=MUTED)
    box(ax, 2, 24.5, 19, 12, "model")
    style.arrow(ax, (21.5, 30.5), (31, 30.5))
    for row, (word, p) in enumerate(shown):
        y, color = 15.5 + 6.4 * row, AMBER_TEXT if word == observed else INK
        ax.barh(y, 125 * p, 4.8, left=48, color=AMBER if word == observed else GREY)
        label(ax, 46.5, y, word, ha="right", color=color)
        label(ax, 49.5 + 125 * p, y, f"{p:.3f}", ha="left", color=color)
    return fig


def product() -> Figure:
    running = np.cumprod(PROBS)
    fig, ax = style.figure(
        2.6,
        alt=f"Six bars for the running product. It falls from {running[0]:.3f} after one token "
        f"to {running[-1]:.5f} after six.",
    )
    ax.bar(range(N), running, 0.7, color=GREY)
    for t, value in enumerate(running):
        label(ax, t, value, f"{value:#.3g}", dy=9)
        label(ax, t, 0, f"×{PROBS[t]:.5f}", dy=-29, color=AMBER_TEXT)
    ax.set_xticks(range(N), TOKENS)
    ax.set(title="The product so far", yticks=[], ylim=(0, 0.55))
    ax.tick_params(length=0, labelcolor=INK)
    ax.spines["left"].set_visible(False)
    return fig


def logs() -> Figure:
    """The running sum of logs for a fluent sentence and a shuffled one."""
    sums = [np.cumsum([0, *np.log(toy.target_probs(text))]) for text in (TEXT, GARBLED)]
    fig, ax = style.figure(
        2.9,
        alt=f"Two falling lines. After six tokens the fluent sentence's sum of logs is "
        f"{sums[0][-1]:.1f}, and the shuffled one's is {sums[1][-1]:.1f}.",
    )
    for running, color, marker in zip(sums, (CYAN_TEXT, VIOLET), "os", strict=True):
        ax.plot(running, color=color, marker=marker, markersize=5)
        label(ax, N, running[-1], f"−{-running[-1]:.1f}", dx=8, ha="left", color=color)
    label(ax, N, 0, TEXT, ha="right", color=CYAN_TEXT, weight="bold")
    label(ax, 3.6, -22, GARBLED, ha="right", color=VIOLET, weight="bold")
    ax.set(
        xlabel="tokens read", ylabel="sum of ln P so far", xlim=(0, N + 0.8), xticks=range(N + 1)
    )
    return fig


def scales() -> Figure:
    """Bits, nats and perplexity as three markings of one ruler."""
    fig, ax = style.canvas(
        40,
        alt="One ruler marked in bits, nats and perplexity. Each extra bit doubles perplexity, "
        f"and 3 bits give 8. The example lies at {H:.2f} bits, or perplexity {PPL:.2f}.",
    )
    rulers = {
        "bits": {n: float(n) for n in range(5)},
        "nats": {n: n / math.log(2) for n in range(3)},
        "perplexity": {2**n: float(n) for n in range(5)},
    }
    values = [f"{H:.3f}", f"{H * math.log(2):.3f}", f"{PPL:.2f}"]
    mark = 22 + 18.5 * H
    for row, (name, ticks) in enumerate(rulers.items()):
        y = 9 + 12 * row
        label(ax, 18, y, name, ha="right", weight="bold")
        ax.plot([22, 96], [y, y], color=GREY, lw=1.5)
        for value, bits in ticks.items():
            ax.plot([22 + 18.5 * bits] * 2, [y - 1, y + 1], color=MUTED, lw=1.2)
            label(ax, 22 + 18.5 * bits, y + 3.8, str(value), color=MUTED)
        label(ax, mark + 1.5, y - 3, values[row], ha="left", color=AMBER_TEXT, weight="bold")
    ax.plot([mark] * 2, [3, 35], color=AMBER_TEXT, lw=1.5, ls="--")
    ax.scatter([mark] * 3, [9, 21, 33], color=AMBER, zorder=3)
    return fig


def dice() -> Figure:
    fig, ax = style.canvas(
        24, alt="Six faces of a fair die, each with probability 1/6. One of them came up."
    )
    corners, sides = [(-1, -1), (1, 1), (-1, 1), (1, -1)], [(-1, 0), (1, 0)]
    for face in range(1, 7):
        x, observed = 16 * face - 6, face == 4
        box(ax, x - 6.5, 2, 13, 13, fill=AMBER if observed else style.PANEL)
        paired = [*corners, *sides][: face - face % 2]
        pips = np.array([*paired, (0, 0)] if face % 2 else paired)
        ink = style.ON_FILL if observed else INK
        ax.scatter(x + 3.4 * pips[:, 0], 8.5 + 3.4 * pips[:, 1], s=36, color=ink)
        label(ax, x, 20, "1/6", color=AMBER_TEXT if observed else MUTED)
    return fig


def tokenizations() -> Figure:
    """One NLL, divided equally among the tokens of three tokenizers."""
    pairs = [" ".join(TOKENS[t : t + 2]) for t in range(0, N, 2)]
    ways = {"word pairs": pairs, "words": TOKENS, "characters": list(TEXT)}
    found = {name: 2 ** (TOTAL / len(tokens)) for name, tokens in ways.items()}
    said = ", ".join(f"{ppl:.2f} as {name}" for name, ppl in found.items())
    fig, ax = style.canvas(51, alt=f"The same {TOTAL:.3f} bits give a perplexity of {said}.")
    for row, (name, tokens) in enumerate(ways.items()):
        y, width = 17 * row, 99 / len(tokens)
        mean = f"{len(tokens)} {name}, {TOTAL / len(tokens):.3f} bits each"
        label(ax, 0.8, y + 3.5, mean, ha="left", color=MUTED)
        label(ax, 99, y + 3.5, f"perplexity {found[name]:.2f}", ha="right", weight="bold")
        for t, token in enumerate(tokens):
            box(ax, 0.8 + width * t, y + 7, width - 0.6, 7.5, token.strip(), CYAN)
    return fig


def per_byte() -> Figure:
    """Two models that perplexity and bits per byte rank in opposite orders."""
    tallies = [pg.Tally.from_probs(p).with_text(TEXT) for p in (PROBS, [1 / 2] * len(TEXT))]
    ppl, bpb = [t.perplexity for t in tallies], [t.bits_per_byte for t in tallies]
    fig, axes = style.figure(
        2.7,
        nrows=2,
        gridspec_kw={"hspace": 0.15},
        alt=f"The word model has the higher perplexity, {ppl[0]:.2f} against {ppl[1]:.2f}, but "
        f"fewer bits per byte than the character model, {bpb[0]:.2f} against {bpb[1]:.2f}.",
    )
    names = ["word model", "character model"]
    _bars(axes[0], "Perplexity per token", names, ppl, ".2f", GREY)
    _bars(axes[1], "Bits per byte", names, bpb, ".2f", CYAN)
    return fig


def limits() -> Figure:
    true, false, empty = (row["perplexity"] for row in recording("six_steps")["blind_spots"])
    fig, ax = style.figure(
        1.9,
        alt=f"A spider has eight legs scores {true:.0f}. A spider has two legs scores "
        f"{false:.0f}. The word cat, forty times over, scores {empty:.0f}.",
    )
    names = [row["text"] for row in recording("six_steps")["blind_spots"][:2]]
    _bars(ax, "Perplexity", [*names, "cat cat cat … (40 times)"], [true, false, empty], ".0f", GREY)
    return fig


def _bars(
    ax: Axes, title: str, names: list[str], values: Sequence[float], digits: str, color: str
) -> None:
    ax.barh(names, values, 0.68, color=color)
    for row, value in enumerate(values):
        label(ax, value, row, format(value, digits), dx=5, ha="left", weight="bold")
    ax.set(title=title, xticks=[], xlim=(0, 1.22 * max(values)))
    ax.invert_yaxis()
    ax.spines["bottom"].set_visible(False)
    ax.tick_params(length=0, labelcolor=INK)
