"""A scored token. Every result of a model or an API is a sum over these."""

import math
from typing import NamedTuple


class ScoredToken(NamedTuple):
    """An observed token, with the log-probability that the model gave it.

    >>> ScoredToken(document=0, position=1, id=3797, text=" cat", logprob=-math.log(8)).bits
    3.0
    """

    document: int
    """The place of its record or response in the input, from 0. Blank records count."""
    position: int
    """Its place among the tokens of that document, from 0."""
    id: int | None
    """Its number in the vocabulary. Most APIs do not give it."""
    text: str
    """What it adds to the text. A character that is split belongs to its last token."""
    logprob: float
    """The natural logarithm of its probability."""

    @property
    def record(self) -> int:
        """The place of its record from 1, as in a report's `records` and in the command's rows."""
        return self.document + 1

    @property
    def bits(self) -> float:
        """Its surprisal in bits."""
        return abs(self.logprob) / math.log(2)
