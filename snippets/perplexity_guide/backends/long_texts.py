"""Turn a text of any length into token ids, in little memory.

A tokenizer needs some hundred bytes of working memory for each byte that it is given. So a long
text goes in by pieces, cut only where the tokenizer itself ends a token.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from perplexity_guide.backends.protocol import Tokens

PIECE = 50_000  # characters
MARGIN = 500  # characters on either side of a cut that the tokenizer gets to see
LONGEST_PIECE = 1_000_000  # characters with nowhere to cut
WORD_END = re.compile(r"\w(?=\W)")


def tokenize(tokenizer: Any, text: str) -> Tokens:
    """Tokenize with nothing added. Text that looks like a special token stays text.

    >>> from transformers import AutoTokenizer
    >>> tokenize(AutoTokenizer.from_pretrained("distilbert/distilgpt2"), "the cat")
    Tokens(ids=array([1169, 3797], dtype=int32), lossless=True)
    """

    def encode(piece: str) -> list[int]:
        plain = {"add_special_tokens": False, "split_special_tokens": True, "verbose": False}
        return list(tokenizer(piece, **plain)["input_ids"])

    parts, lossless = [], True
    for start, stop in pairwise([0, *_cuts(encode, text), len(text)]):
        # Many tokenizers treat a text's beginning specially, so read the margin and then drop it.
        margin = text[max(0, start - MARGIN) : start]
        piece = margin + text[start:stop]
        ids = encode(piece)
        parts.append(np.array(ids[len(encode(margin)) if margin else 0 :], dtype=np.int32))
        spelled = tokenizer.decode(ids, clean_up_tokenization_spaces=False)
        lossless &= spelled.lstrip(" ") == piece.lstrip(" ")
    return Tokens(np.concatenate(parts), lossless)


def _cuts(encode: Callable[[str], list[int]], text: str) -> Iterator[int]:
    """Ends of words, about a piece apart, where what follows leaves earlier tokens unchanged."""
    last = 0
    for mark in range(PIECE, len(text), PIECE):
        if mark - last >= LONGEST_PIECE:
            raise ValueError(
                f"the text runs on for more than {LONGEST_PIECE:,} characters with no break "
                f"between words, from character {last + 1:,}: split it into lines or records"
            )
        if word_end := WORD_END.search(text, mark, mark + PIECE):
            cut = word_end.end()
            start = max(0, cut - MARGIN)
            before = encode(text[start:cut])
            if encode(text[start : cut + MARGIN])[: len(before)] == before:
                yield cut
                last = cut
