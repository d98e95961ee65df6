"""The numbers and figures of background/tokenization.md.

Byte-pair encoding learnt from the book, and one kind of model on four sizes of vocabulary.

A token is spelt as one character: 0 to 255 are the bytes, and merge i makes number 256 + i.
So a tokenized text is a string, and a merge is `str.replace`.
"""

import operator
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from matplotlib.figure import Figure

import perplexity_guide as pg
from drawing import style
from drawing.bars import bar_rows
from drawing.style import CYAN, GREY, MUTED, VIOLET, label
from experiments import book
from experiments.tuning import Trial
from perplexity_guide.ngram import NgramModel
from recordings import recording

BYTES = 256
SIZES = (256, 384, 512, 1024)
WALL = chr(0x10FFFF)  # stands between words, so that no merge crosses from one to the next


class Row(NamedTuple):
    """A bigram model's result on the test set, with a tokenizer of `size` tokens."""

    size: int
    tally: pg.Tally


def learn(text: str, count: int) -> list[str]:
    """Merge the commonest pair of neighbours into a new token, `count` times over."""
    times = Counter(_words(text))
    spelling = {word: word for word in times}
    pairs: Counter[str] = Counter()
    holders: defaultdict[str, dict[str, None]] = defaultdict(dict)  # sets that keep their order

    def tally(word: str, change: int) -> None:
        for pair in map(operator.add, spelling[word], spelling[word][1:]):
            pairs[pair] += change
            holders[pair][word] = None

    for word in times:
        tally(word, times[word])
    merges: list[str] = []
    while len(merges) < count and any(pairs.values()):
        best = max(pairs.items(), key=operator.itemgetter(1))[0]
        for word in list(holders[best]):  # only these words' pairs change
            tally(word, -times[word])
            spelling[word] = spelling[word].replace(best, chr(BYTES + len(merges)))
            tally(word, times[word])
        merges.append(best)
    return merges


def tokenize(text: str, merges: Sequence[str]) -> list[str]:
    """Apply the merges in the order in which they were learnt, once for each distinct word."""
    words = _words(text)
    distinct = list(dict.fromkeys(words))
    joined = WALL.join(distinct)
    for i, pair in enumerate(merges):
        joined = joined.replace(pair, chr(BYTES + i))
    merged = dict(zip(distinct, joined.split(WALL), strict=False))
    return list("".join(map(merged.__getitem__, words)))


def spell(token: str, merges: Sequence[str]) -> bytes:
    """The bytes that a token stands for."""
    if ord(token) < BYTES:
        return bytes([ord(token)])
    return b"".join(spell(part, merges) for part in merges[ord(token) - BYTES])


@cache
def book_merges() -> list[str]:
    return learn(book.text("train"), max(SIZES) - BYTES)


def pieces(text: str, size: int) -> list[str]:
    """A text as the book's tokenizer of `size` tokens cuts it, in readable form."""
    merges = book_merges()[: size - BYTES]
    return [spell(t, merges).decode(errors="backslashreplace") for t in tokenize(text, merges)]


@cache
def row(size: int) -> Row:
    merges = book_merges()[: size - BYTES]
    train, validation, test = ([tokenize(book.text(split), merges)] for split in book.SPLITS)
    counted = NgramModel(train, 2, vocabulary=map(chr, range(size)), unknown=False)
    model = counted.variant(weights=Trial(counted, validation).best_weights())
    return Row(size, pg.Tally.from_probs(model.target_probs(test)).with_text(book.text("test")))


@cache
def _words(text: str) -> list[str]:
    """Cut a text before each word, keeping the space with it, and spell the pieces in bytes."""
    return [word.encode().decode("latin-1") for word in re.findall(r" ?\w+| ?[^\w\s]+|\s", text)]


def first_merges() -> str:
    return _listed(_merged_tokens()[:6])


def longest_merges() -> str:
    return _listed(sorted(_merged_tokens(), key=len, reverse=True)[:4])


def language_rows() -> list[list[object]]:
    """One sentence in each language, and its length in characters, bytes and GPT-2's tokens."""
    return [
        [row["text"], len(row["text"]), len(row["text"].encode()), row["tokens"]]
        for row in recording("units")["languages"]
    ]


def _merged_tokens() -> list[str]:
    """The token that each merge made, with a dot for a space."""
    merges = book_merges()
    spelt = (spell(chr(BYTES + i), merges) for i in range(len(merges)))
    return [token.decode(errors="backslashreplace").replace(" ", "·") for token in spelt]


def _listed(tokens: list[str]) -> str:
    return ", ".join(f"`{token}`" for token in tokens)


def tokenizations() -> Figure:
    text, ends = "the harpooneer slept", (SIZES[1], SIZES[-1])
    rows = {
        f"bytes, V = {BYTES}": list(text),
        **{f"subwords, V = {size:,}": pieces(text, size) for size in ends},
        "words": text.replace(" ", "\n ").split("\n"),
    }
    said = "; ".join(f"{name}: {len(cut)} tokens" for name, cut in rows.items())
    fig, ax = style.canvas(60, alt=f"The phrase “{text}” tokenized in four ways. {said}.")
    step = 99 / len(text)
    for row, (name, cut) in enumerate(rows.items()):
        x, y = 0.5, 15 * row + 6
        label(ax, x, y - 3, name, ha="left", color=MUTED)
        label(ax, 99, y - 3, f"N = {len(cut)}", ha="right", weight="bold")
        for piece in cut:
            style.box(ax, x, y, step * len(piece) - 0.6, 7, piece.replace(" ", "·"))
            x += step * len(piece)
    return fig


def vocabularies() -> Figure:
    tallies = [row(size).tally for size in SIZES]
    panels: list[tuple[str, list[float], str, str]] = [
        ("Tokens, N", [t.tokens for t in tallies], "{:,}", GREY),
        ("Perplexity", [t.perplexity for t in tallies], "{:.1f}", VIOLET),
        ("NLL, bits", [t.tokens * t.bits_per_token / 1000 for t in tallies], "{:.0f}k", CYAN),
    ]
    said = "; ".join(f"{n} from {f.format(v[0])} to {f.format(v[-1])}" for n, v, f, _ in panels)
    fig, axes = style.figure(2.0, ncols=3, sharey=True, alt=f"As the vocabulary grows: {said}.")
    for ax, (title, values, form, colour) in zip(axes, panels, strict=True):
        bar_rows(ax, [f"V = {size:,}" for size in SIZES], values, form, colour)
        ax.set(title=title, xlim=(0, 2.05 * max(values)))
    return fig
