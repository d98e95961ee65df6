"""The numbers and figure of practice/your-model.md."""

import math
from importlib.resources import files

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from drawing import style
from drawing.style import CYAN, FAINT, label
from recordings import recording

RUN = recording("your_model")
REPORT = RUN["report"]
TEXT = (files("listings") / "tides.txt").read_text("utf-8")
TOTAL_BITS = REPORT["total_nats"] / math.log(2)

TOKENS: list[str] = [token["text"] for token in RUN["tokens"]]
SURPRISALS: list[float] = [token["bits"] for token in RUN["tokens"]]
LARGEST_FIRST = sorted(SURPRISALS, reverse=True)

RUNS = {"none": REPORT} | {f"`{option}`": run for option, run in RUN["options"].items()}
OPTIONS = [(option, run["tokens"], f"{run['perplexity']:.2f}") for option, run in RUNS.items()]


def token_bits(token: str) -> float:
    """The surprisal of a token where it first occurs."""
    return SURPRISALS[TOKENS.index(token)]


def name_bits(occurrence: int) -> float:
    """The total surprisal of the three tokens of "Skerry Point". Occurrences count from 0."""
    start = [i for i, token in enumerate(TOKENS) if token == " Sk"][occurrence]
    return sum(SURPRISALS[start : start + 3])


def top_fraction(count: int) -> float:
    """The fraction of the NLL that is due to the `count` largest surprisals."""
    return sum(LARGEST_FIRST[:count]) / sum(SURPRISALS)


def tokens_for_half() -> int:
    """The fewest tokens whose surprisals add up to half of the NLL."""
    return int(np.searchsorted(np.cumsum(LARGEST_FIRST), sum(SURPRISALS) / 2)) + 1


LETTER, ROW = 1.8, 9  # the width of a character and the height of a line, in canvas units


def token_surprisals() -> Figure:
    """The text in lines, each token over a bar as tall as its surprisal."""
    tokens = recording("your_model")["tokens"]
    placed, x, row = [], 0.0, 0
    for token in tokens:
        text = token["text"].replace("\n", "↵").lstrip()
        width = LETTER * len(text) + 0.4
        x += 1.2 * token["text"].startswith(" ")
        if x + width > 100:
            x, row = 0, row + 1
        placed.append((text, token["bits"], x, width, ROW * row + 4.4))
        x, row = (0, row + 1) if token["text"] == "\n" else (x + width + 0.3, row)

    largest = sorted(tokens, key=lambda token: -token["bits"])[:3]
    named = ", ".join(f"{token['text'].strip()} at {token['bits']:.0f} bits" for token in largest)
    fig, ax = style.canvas(
        placed[-1][-1] + 4, alt=f"A text with a bar over each token. The tallest are {named}."
    )
    for text, bits, x, width, y in placed:
        ax.add_patch(Rectangle((x, y), width, -4 * bits / largest[0]["bits"], fc=CYAN, ec="none"))
        ax.plot([x, x + width], [y, y], color=FAINT, lw=0.6, solid_capstyle="butt")
        label(ax, x + width / 2, y + 1.8, text)
    return fig
