"""A scored text as HTML, each token shaded by its surprisal. It needs no script, and it prints.

A scored text is a dictionary of the shape that the recording `your_text` holds.
The look is in docs/assets/site.css, and the widget `your_text` draws the same markup.
"""

import html
import math
import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from perplexity_guide import Tally

Scored = dict[str, Any]
LEGEND_BITS = (0, 4, 8, 12, 16)


def bits(token: dict[str, Any]) -> float:
    """A token's surprisal."""
    return float(-token["logprob"] / math.log(2))


def tally(scored: Scored) -> Tally:
    """The text's totals, such as its `perplexity` and `bits_per_byte`."""
    logprobs = [token["logprob"] for token in scored["tokens"]]
    return Tally.from_logprobs(logprobs).with_text(scored["text"])


def shaded(scored: Scored) -> str:
    """The text in one line of HTML, which Markdown leaves as it is."""
    return shaded_pieces((token["text"], bits(token)) for token in scored["tokens"])


def shaded_pieces(pieces: Iterable[tuple[str, float | None]]) -> str:
    """The same from pairs of a text and its surprisal. With None, it is context and is grey."""
    spans = (_span(text, surprisal) for text, surprisal in pieces)
    return f'<div class="shaded">{"".join(spans)}</div>'


def legend() -> str:
    steps = "".join(_span(f"{n}+" if n == LEGEND_BITS[-1] else f"{n}", n) for n in LEGEND_BITS)
    return f'<div class="shaded-legend">Surprisal in bits <span class="shaded">{steps}</span></div>'


def fragment(text: str, second: str | None = None) -> str:
    """What follows `your-text.html` in a link that opens with these texts.

    >>> fragment("A cat & a dog")
    '#text=A+cat+%26+a+dog'
    """
    return "#" + urlencode({"text": text} | ({} if second is None else {"second": second}))


def _span(text: str, surprisal: float | None) -> str:
    escaped = html.escape(text).replace("\n", "&#10;")
    if surprisal is None:
        return f'<span class="context">{escaped}</span>'
    opening = '<wbr><span class="word"' if re.fullmatch(r" \S{1,20}", text) else "<span"
    return f'{opening} style="--bits:{surprisal:.2f}">{escaped}</span>'
