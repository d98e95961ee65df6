"""Add up the scored tokens of some responses."""

import math
from dataclasses import dataclass, replace
from typing import Any

from perplexity_guide.core.tally import Tally
from perplexity_guide.responses.checks import looks_like_placeholders
from perplexity_guide.responses.passages import Choice, passages
from perplexity_guide.responses.response import Part


@dataclass(frozen=True)
class Reading:
    """The total over some responses, and what the checks found in them.

    >>> score({"logprobs": [{"token": "Hi", "logprob": -0.5}]}).part
    'output'
    """

    part: Part
    """What was scored: the prompt that was sent, the output that was generated, or both."""
    tally: Tally
    """The pooled total. It has bytes only for outputs whose tokens all came with their own."""
    responses: int
    """How many responses held scored tokens. A stream is one response."""
    unscored: int
    """How many tokens opened a prompt, and so had no context and no log-probability."""
    unlisted: int
    """How many tokens the server counted, but did not list."""
    impossible: tuple[str, ...]
    """The tokens that had probability zero."""
    models: tuple[str, ...]
    """The models that the responses name."""
    mismatched: tuple[int, ...] = ()
    """The responses whose tokens do not spell their text, by their place in the input, from 1."""
    all_zero: tuple[int, ...] = ()
    """The responses in which every log-probability after the first is 0, by their place."""


def score(responses: Any, part: Part | None = None, choice: Choice | None = None) -> Reading:
    """Pool the tokens of one parsed response, or of a list or an iterator of them.

    The part is the prompt where the server scored it, and otherwise the output.
    Where there are several choices, `choice` picks one by its index, or "all".

    >>> arrays = {"tokens": ["A", " red", " fox", "."], "token_logprobs": [None, -4, -2, -0.3]}
    >>> echo = {"choices": [{"logprobs": arrays}], "usage": {"prompt_tokens": 3}}
    >>> reading = score(echo)
    >>> reading.part, reading.tally.tokens, reading.tally.nats_per_token
    ('prompt', 2, 3.0)
    >>> score(echo, part="output").tally.nats_per_token
    0.3
    """
    tally, size, has_bytes = Tally(), 0, True
    used = unscored = unlisted = last_used = 0
    impossible, mismatched, models = list[str](), list[int](), set[str]()
    all_zero = list[int]()
    for passage in passages(responses, part, choice):
        logprobs = [token.logprob for token in passage.tokens]
        tally += Tally.from_logprobs(logprobs)
        size += passage.bytes or 0
        has_bytes = has_bytes and passage.bytes is not None
        unscored += passage.unscored
        unlisted += passage.unlisted
        impossible += [
            token.text or f"id {token.id}" for token in passage.tokens if token.logprob == -math.inf
        ]
        if passage.model:
            models.add(passage.model)
        if passage.tokens and passage.response != last_used:
            used, last_used = used + 1, passage.response
        if not passage.matches_text and passage.response not in mismatched[-1:]:
            mismatched.append(passage.response)
        if looks_like_placeholders(logprobs) and passage.response not in all_zero[-1:]:
            all_zero.append(passage.response)
    return Reading(
        passage.part,
        replace(tally, bytes=size) if has_bytes and size else tally,
        responses=used,
        unscored=unscored,
        unlisted=unlisted,
        impossible=tuple(impossible),
        models=tuple(sorted(models)),
        mismatched=tuple(mismatched),
        all_zero=tuple(all_zero),
    )
