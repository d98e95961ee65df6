"""Byte-pair encoding learnt from the book, and one kind of model on four sizes of vocabulary.

A token is spelt as one character: 0 to 255 are the bytes, and merge i makes number 256 + i.
So a tokenized text is a string, and a merge is `str.replace`.
"""

import operator
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import perplexity_guide as pg
from experiments import book
from experiments.smoothing import Trial
from perplexity_guide.teaching.ngram import NgramModel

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
