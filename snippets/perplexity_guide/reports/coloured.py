"""Scored tokens as HTML, each shaded by its surprisal. It needs no script and no network."""

import math
import re
from collections.abc import Iterable
from html import escape
from itertools import groupby, islice

from perplexity_guide.core.scored import ScoredToken
from perplexity_guide.core.tally import Tally
from perplexity_guide.reports.summary import count, figure

MOST_TOKENS = 100_000  # a browser is slow with more
DARKEST_BITS = 16
# Characters that a browser would hide, take for a line break, or obey by reordering the text.
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
# A margin between tokens would break the joined letters of scripts such as Arabic.
DIVIDER = "box-shadow:inset -1px 0 #8885"
PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Surprisal of each token</title>
<body style="font-family:system-ui,sans-serif;max-width:48em;margin:2em auto;padding:0 1em;
overflow-wrap:anywhere">
<h1>Surprisal of each token</h1>
{introduction}
{content}
</body>
</html>
"""


class ColouredText:
    """Text that is shaded by surprisal. A notebook shows it as the last value of a cell.

    >>> shown = ColouredText([ScoredToken(0, 0, 27, "<b>", logprob=-1.0)])
    >>> "&lt;b&gt;" in shown.to_html()
    True
    """

    def __init__(self, tokens: Iterable[ScoredToken] = ()) -> None:
        self._documents: list[str] = []
        self._shown = 0
        self._cut_short = False
        self.add(tokens)

    def add(self, tokens: Iterable[ScoredToken], label: str = "") -> None:
        """Show more documents, up to 100,000 tokens in all. `label` joins each one's heading."""
        tokens = iter(tokens)
        shown = list(islice(tokens, MOST_TOKENS - self._shown))
        self._shown += len(shown)
        self._cut_short = self._cut_short or next(tokens, None) is not None
        for _, group in groupby(shown, key=lambda token: token.document):
            self._documents.append(_document(list(group), label))

    def to_html(self, introduction: str = "") -> str:
        """A whole page, with a paragraph of plain text above the documents."""
        paragraph = f"<p>{escape(introduction)}</p>" if introduction else ""
        return PAGE.format(introduction=paragraph, content=self._repr_html_())

    def _repr_html_(self) -> str:
        steps = "".join(_span(f" {bits} ", bits) for bits in range(0, DARKEST_BITS + 1, 4))
        legend = f'<p>Surprisal in bits: <span style="white-space:pre">{steps}</span> or more. '
        legend += "Point at a token for its value. Context that was not scored is shown as […].</p>"
        note = f"<p>Only the first {MOST_TOKENS:,} tokens are shown.</p>" if self._cut_short else ""
        # The classes keep a notebook from reading dollar signs in the text as mathematics.
        parts = [legend, note, *self._documents]
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _document(tokens: list[ScoredToken], label: str) -> str:
    tally = Tally.from_logprobs([token.logprob for token in tokens])
    heading = f"<b>Record {tokens[0].document + 1}</b>"
    heading += f" (<bdi>{_visible(label)}</bdi>)" if label else ""
    figures = f"perplexity {figure(tally.perplexity)} over {count(tally.tokens, 'token')}"
    spans, expected, pending = [], 0, []
    for token in tokens:
        if token.position != expected:
            spans.append('<span style="opacity:.7"> […] </span>')
        expected = token.position + 1
        pending.append(token.bits)
        if token.text:  # the tokens of a split character are shaded together
            spans.append(_span(token.text, math.fsum(pending)))
            pending = []
    style = "white-space:pre-wrap;overflow-wrap:anywhere;line-height:1.8;margin:0"
    return (
        f'<p style="margin:1.5em 0 .3em">{heading}: {figures}</p>'
        f'<p dir="auto" style="{style}">{"".join(spans)}</p>'
    )


def _span(text: str, bits: float) -> str:
    opacity = 0.65 * min(bits, DARKEST_BITS) / DARKEST_BITS
    style = f"background:rgba(0,160,190,{opacity:.2f});{DIVIDER}"
    return f'<span title="{bits:.2f} bits" style="{style}">{_visible(text)}</span>'


def _visible(text: str) -> str:
    """Text as HTML, with a sign for each line break and each control character."""
    spelled = CONTROL.sub(lambda control: ascii(control[0])[1:-1], text)
    return escape(spelled).replace("\n", "↵\n")
