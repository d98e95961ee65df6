"""From responses to scored tokens: pick the choice and the part, and check each in turn."""

from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import Any, Literal, get_args

from perplexity_guide.core.scored import ScoredToken
from perplexity_guide.core.tally import Tally
from perplexity_guide.errors import SettingError
from perplexity_guide.responses import checks, echo, formats
from perplexity_guide.responses.marker import MARKER, AmbiguousMarker
from perplexity_guide.responses.response import Completion, Part, Response, Token
from perplexity_guide.responses.streams import Stream

Choice = int | Literal["all"]

HOW_TO_ASK = {
    "prompt": 'for the prompt: ask with "echo" and "logprobs", or vLLM\'s "prompt_logprobs"',
    "output": 'for the output: ask with "logprobs" ("n_probs" for llama.cpp\'s /completion)',
    "both": "for both the prompt and the output",
}


@dataclass(frozen=True)
class Passage:
    """The part of one completion that is scored, and what the checks found."""

    response: int
    """The place in the input of the response, or of its stream's first chunk, from 1."""
    model: str | None
    part: Part
    tokens: list[ScoredToken]
    bytes: int | None
    unscored: int
    unlisted: int
    matches_text: bool


def score_tokens(
    responses: Any, part: Part | None = None, choice: Choice | None = None
) -> Iterator[ScoredToken]:
    """Yield the tokens that `score` adds up, in the records that scoring with a model yields.

    Each picked choice of each response is a document, and a stream is one response. Documents
    and positions count from 0. The id is None, or the text empty, where the server gave none.

    >>> entries = [{"token": "Hi", "logprob": -0.5}, {"token": "!", "logprob": -2.0}]
    >>> [(token.text, token.logprob) for token in score_tokens({"logprobs": entries})]
    [('Hi', -0.5), ('!', -2.0)]
    """
    for passage in passages(responses, part, choice):
        yield from passage.tokens


def passages(responses: Any, part: Part | None, choice: Choice | None) -> Iterator[Passage]:
    """Yield a passage for each picked choice. The marker, or nothing to score, is an error."""
    if part is not None and part not in get_args(Part):
        raise ValueError(f"the part must be one of {', '.join(get_args(Part))}, not {part!r}")
    total, last = Tally(), None
    remaining = _checked_passages(responses, part, choice)
    for last in remaining:
        logprobs = [token.logprob for token in last.tokens]
        if MARKER in logprobs:
            later = chain.from_iterable(passage.tokens for passage in remaining)
            raise AmbiguousMarker(chain(last.tokens, later), total)
        total += Tally(abs(sum(logprobs)), len(logprobs))
        yield last
    if total.tokens:
        return
    if last and last.unscored:
        raise ValueError("a prompt of one token has nothing to score: that token has no context")
    if last and last.unlisted:
        raise ValueError(
            "none of the generated tokens has a log-probability. "
            "Servers leave out those of tool calls and hidden reasoning"
        )
    raise ValueError(f"there are no log-probabilities {HOW_TO_ASK[part or 'output']}")


def _checked_passages(
    responses: Any, requested: Part | None, choice: Choice | None
) -> Iterator[Passage]:
    if not isinstance(responses, list | tuple | Iterator):
        responses = [responses]
    size = len(responses) if isinstance(responses, Sized) else None
    part, document, indexes = requested, 0, set[int]()
    for number, response in _whole_responses(responses, size):
        indexes |= response.completions.keys()
        if choice is None and len(indexes) > 1:
            raise SettingError(
                f"there are {len(indexes)} choices, {min(indexes)} to {max(indexes)}. "
                "To pick one by its index, or all to pool them",
                choice=...,
            )
        with _naming(number, size):
            picked = _pick(response, choice)
            if not echo.split(response) and part != "both":
                raise SettingError(
                    "the prompt is echoed, but the token counts do not show where it ends. Send "
                    'one prompt a request with "max_tokens": 1, and keep "usage" (a stream needs '
                    '"stream_options": {"include_usage": true}). To score it with the output',
                    part="both",
                )
            for completion in picked:
                part = part or ("prompt" if completion.prompt else "output")
                if requested is None and part == "output" and completion.prompt:
                    raise SettingError(
                        "its prompt is scored, but the prompts before it are not", part="output"
                    )
                unlisted = checks.unlisted_tokens(response, completion, picked, part)
                yield _passage(number, response, completion, part, document, unlisted)
                document += 1


def _whole_responses(values: Iterable[Any], size: int | None) -> Iterator[tuple[int, Response]]:
    """Each response, with its stream joined, after the place in the input where it starts."""
    start, stream = 0, None
    for number, value in enumerate(values, start=1):
        with _naming(number, size):
            chunk = formats.read(value)
            if stream is not None and stream.continues_with(chunk):
                stream.add(chunk)
                continue
            next_stream = Stream(chunk)
        if stream is not None:
            yield start, stream.whole()
        start, stream = number, next_stream
    if stream is None:
        raise ValueError("there is no response to read: the input is empty")
    yield start, stream.whole()


def _pick(response: Response, choice: Choice | None) -> list[Completion]:
    completions = response.completions
    if choice is None or choice == "all" or not completions:
        return [completions[index] for index in sorted(completions)]
    if choice not in completions:
        raise ValueError(f"it has no choice {choice}, only {sorted(completions)}")
    return [completions[choice]]


def _passage(
    number: int,
    response: Response,
    completion: Completion,
    part: Part,
    document: int,
    unlisted: int,
) -> Passage:
    tokens = _tokens_of(completion, part)
    unscored = 1 if part != "output" and tokens[0].logprob is None else 0
    checks.check_logprobs(tokens[unscored:], response)
    matches_text = checks.matches_text(completion)
    size = checks.output_bytes(completion) if part == "output" and matches_text else None
    may_miss_tokens = unlisted > 0 or completion.generated_count is None
    is_ascii = all((token.text or "").isascii() for token in tokens)
    if response.merges_partial_characters and may_miss_tokens and not is_ascii:
        size = None  # some of the bytes belong to tokens that have no log-probability
    scored = [
        ScoredToken(document, position, token.id, token.text or "", min(token.logprob, 0.0))
        for position, token in enumerate(tokens)
        if token.logprob is not None
    ]
    return Passage(number, response.model, part, scored, size, unscored, unlisted, matches_text)


def _tokens_of(completion: Completion, part: Part) -> list[Token]:
    is_empty = completion.text == ""  # so it has no tokens to list
    has_output = bool(completion.output) or completion.echoed or is_empty
    if part == "prompt" and completion.prompt:
        return completion.prompt
    if part == "output" and has_output:
        return completion.output
    if part == "both" and completion.prompt and has_output:
        return completion.prompt + completion.output
    raise ValueError(f"it has no log-probabilities {HOW_TO_ASK[part]}")


@contextmanager
def _naming(number: int, size: int | None) -> Iterator[None]:
    """Say in an error which response it is about."""
    name = "the response" if size == 1 else f"response {number}" + (f" of {size}" if size else "")
    try:
        yield
    except SettingError as error:
        raise SettingError(f"cannot score {name}: {error.problem}", **error.settings) from None
    except ValueError as error:
        raise ValueError(f"cannot score {name}: {error}") from None
