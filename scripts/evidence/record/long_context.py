"""The same tokens scored with all of their context, and with at most 63 tokens of it.

A document is the first 650 words of one of Moby-Dick's test chapters, between two sentences of ours
that hold the same invented name. The chapters are the first 10 that are long enough.
"""

from itertools import pairwise
from typing import Any

import numpy as np

import perplexity_guide as pg
from experiments import book
from perplexity_guide.core.scored import ScoredToken
from scripts.evidence.record.shared.tallies import load, totals

MODELS = ["EleutherAI/pythia-70m"]
SLOW = True
WORDS, LONG, SHORT = 650, 2048, 64
POSITIONS = (0, 16, 32, 64, 128, 256, 512, 768)
NAMES = [
    "Tavrin Oskelby",
    "Melka Drunnow",
    "Joral Pethwick",
    "Sunniv Karrodel",
    "Brenno Valtisk",
    "Ilsabet Quorrin",
    "Dovic Hallamere",
    "Yerrin Stobbick",
    "Corvel Nashgrove",
    "Odrin Felmarsh",
]
OPENING = "This story was first told by Captain {name}."
CLOSING = "So ends the story, as we heard it from Captain {name}"


def documents() -> list[str]:
    chapters = [words for text in book.chapters("test") if len(words := text.split()) >= WORDS]
    return [
        f"{OPENING.format(name=name)}\n\n{' '.join(words[:WORDS])}\n\n{CLOSING.format(name=name)}"
        for name, words in zip(NAMES, chapters[: len(NAMES)], strict=True)
    ]


def measure(text: str, name: str) -> dict[str, Any]:
    """One document's results. Tokens in the first short window have the same context in both."""
    model = load(MODELS[0])
    long = list(pg.score_tokens([text], model, window=LONG))
    short = list(pg.score_tokens([text], model, window=SHORT, stride=SHORT // 2))
    name_tokens = len(model.tokenize(f" {name}").ids)
    assert "".join(token.text for token in long[-name_tokens:]) == f" {name}"
    assert POSITIONS[-1] <= len(long) < LONG
    gains = np.array([b.bits - a.bits for a, b in zip(long, short, strict=True)])[SHORT:]
    rounded, counts = np.unique(gains.round().astype(int), return_counts=True)
    return {
        "by_position": [tally(long[start:stop]) for start, stop in pairwise(POSITIONS)],
        "by_position_short": [tally(short[start:stop]) for start, stop in pairwise(POSITIONS)],
        "long": tally(long[SHORT:]),
        "short": tally(short[SHORT:]),
        "name_long": tally(long[-name_tokens:]),
        "name_short": tally(short[-name_tokens:]),
        "tokens_by_gain_in_bits": dict(zip(map(str, rounded), counts.tolist(), strict=True)),
    }


def tally(tokens: list[ScoredToken]) -> dict[str, Any]:
    return totals(pg.Tally.from_logprobs([token.logprob for token in tokens]))


def record() -> dict[str, Any]:
    return {
        "positions": POSITIONS,
        "short_window": SHORT,
        "example": OPENING.format(name=NAMES[0]),
        "documents": [measure(*pair) for pair in zip(documents(), NAMES, strict=True)],
    }
