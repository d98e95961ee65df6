"""The value -9999, which some servers write in place of a log-probability."""

import math
from collections.abc import Iterable

from perplexity_guide.core.scored import ScoredToken
from perplexity_guide.core.tally import Tally

MARKER = -9999.0


class AmbiguousMarker(ValueError):
    """A scored token has the value -9999, which is not a measurement and has two meanings.

    >>> from perplexity_guide.responses import score
    >>> try:
    ...     score({"logprobs": [{"token": "zyx", "logprob": -9999.0}]})
    ... except AmbiguousMarker as marker:
    ...     print(marker.count, round(marker.lower_bound, 6))
    ...
    1 21.0
    """

    def __init__(self, tokens: Iterable[ScoredToken], earlier: Tally | None = None) -> None:
        earlier = earlier or Tally()
        nats, total, marked, first = earlier.total_nats, earlier.tokens, 0, None
        for token in tokens:
            total += 1
            if token.logprob == MARKER:
                marked += 1
                first = token.text if first is None else first
                nats += math.log(21)  # 20 tokens are at least as probable, so p is at most 1/21
            else:
                nats -= token.logprob
        self.count = marked
        """How many tokens have the marker."""
        self.lower_bound = Tally(nats, total).perplexity
        """The least that the perplexity can be, under either meaning."""
        super().__init__(
            f"the marker -9999 stands for {marked} of {total} log-probabilities, first at "
            f"{first!r:.40}. From OpenAI it means outside the top 20, from vLLM probability zero, "
            f"and the file does not say which. Either way the perplexity is at least "
            f"{self.lower_bound:.4g}"
        )
