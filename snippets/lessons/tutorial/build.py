"""The figures of tutorial/build.md."""

from matplotlib.figure import Figure

import perplexity_guide as pg
from drawing import style
from drawing.style import AMBER, AMBER_TEXT, CYAN_TEXT, MUTED, PANEL, PAPER, arrow, box, label
from experiments.example import TOKENS, N
from recordings import recording


def alignment() -> Figure:
    """Row t of the logits stands over token t + 1."""
    run = recording("six_steps")
    tokens = ["start", *(token.strip() for token in run["tokens"])]
    pairs = ", ".join(f"row {t} with {token}" for t, token in enumerate(tokens[1:]))
    fig, ax = style.canvas(
        53, alt=f"Seven tokens give seven rows of logits. The pairs are {pairs}. Row 6 is dropped."
    )
    for y, name in [(6, "ids"), (21, "logits"), (36, "targets"), (47, "log P")]:
        label(ax, 13, y, name, ha="right", color=MUTED)
    for t, token in enumerate(tokens):
        x, used = 15 + 12.1 * t, t < len(tokens) - 1
        middle = x + 5.6
        box(ax, x, 2, 11.2, 8, token)
        arrow(ax, (middle, 10.5), (middle, 16.5))
        box(ax, x, 17, 11.2, 8, f"row {t}", PANEL if used else PAPER)
        if used:
            arrow(ax, (middle, 25.5), (middle, 31.5), AMBER_TEXT)
            box(ax, x, 32, 11.2, 8, tokens[t + 1], AMBER)
            label(ax, middle, 47, f"−{-run['logprobs'][t]:.2f}", color=CYAN_TEXT, weight="bold")
        else:
            label(ax, middle, 36, "no\ntarget", color=MUTED)
    return fig


def mask() -> Figure:
    """One batch padded on each side, with the mask and the tokens that are scored."""
    rows = [["start", *map(str.strip, row)] for row in recording("six_steps")["rows"]]
    width = max(map(len, rows))
    fig, ax = style.canvas(
        69,
        alt="A batch of three texts, padded on the right and then on the left. In both, the mask "
        "is 1 on the start token and the words, and only the words are scored.",
    )
    for top, side in [(0, "right"), (36, "left")]:
        label(ax, 1, top + 3, f"Padded on the {side}", ha="left", weight="bold")
        label(ax, 99, top + 3, "mask", ha="right", color=MUTED)
        for number, row in enumerate(rows):
            pads = [""] * (width - len(row))
            cells, y = row + pads if side == "right" else pads + row, top + 7 + 8.5 * number
            for t, token in enumerate(cells):
                x, scored = 1 + 11 * t, t > 0 and token and cells[t - 1]
                if token:
                    box(ax, x, y, 10.2, 7.5, token, AMBER if scored else PANEL)
                else:
                    label(ax, x + 5.1, y + 3.75, "pad", color=MUTED, style="italic")
                label(ax, 81.5 + 2.8 * t, y + 3.75, "1" if token else "0")
    return fig


def windows() -> Figure:
    """Three windows over the running example and two words more."""
    tokens = [*TOKENS, "and", "slept"]
    found = pg.windows(len(tokens), size=5, stride=2, prefix=1)
    said = "; ".join(" ".join(tokens[w.first_target : w.stop]) for w in found)
    fig, ax = style.canvas(
        37, alt=f"Three windows over {N + 2} tokens, each after a start token. They score: {said}."
    )
    for number, (start, stop, first_target) in enumerate(found):
        y = 1 + 9.5 * number
        box(ax, 0.5, y, 10.2, 8, "start")
        for t in range(start, stop):
            box(ax, 12 + 11 * t, y, 10.2, 8, tokens[t], AMBER if t >= first_target else PANEL)
    start, stop, first_target = found[-1]
    label(ax, 11.6 + 5.5 * (start + first_target), 32, "context", color=MUTED)
    label(ax, 11.6 + 5.5 * (first_target + stop), 32, "scored", color=AMBER_TEXT, weight="bold")
    return fig
