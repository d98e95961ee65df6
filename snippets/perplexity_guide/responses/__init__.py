"""Perplexity from the log-probabilities that an API server returned.

`reader` turns a saved file into JSON values, and `formats` turns each value into a `Response`.
`streams` joins the chunks of a stream, `echo` separates an echoed prompt from the output, and
`checks` compares the tokens with the response's own text and counts. `passages` picks the tokens
to score, and `totals` adds them up.
"""

from perplexity_guide.responses.marker import AmbiguousMarker
from perplexity_guide.responses.passages import Choice, score_tokens
from perplexity_guide.responses.reader import parse, read
from perplexity_guide.responses.response import Part
from perplexity_guide.responses.totals import Reading, score

__all__ = ["AmbiguousMarker", "Choice", "Part", "Reading", "parse", "read", "score", "score_tokens"]
