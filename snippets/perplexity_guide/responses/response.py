"""The one form that every API's response is converted to."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Part = Literal["prompt", "output", "both"]


class Token(NamedTuple):
    """One token, as the server listed it."""

    text: str | None
    logprob: float | None
    """None for the first token of a prompt, which has no context."""
    id: int | None = None
    utf8: bytes | None = None
    alternatives: int = 0
    """How many of the most probable tokens were listed at this position."""
    best_alternative: float | None = None
    """The highest log-probability among them."""


@dataclass
class Completion:
    """One of the texts that a request generated. OpenAI calls it a choice."""

    output: list[Token] = field(default_factory=list)
    text: str | None = None
    """The generated text, if the server gave it."""
    prompt: list[Token] = field(default_factory=list)
    prompt_text: str | None = None
    prompt_length: int | None = None
    """The number of prompt tokens, if the completion itself shows it."""
    generated_count: int | None = None
    """The server's count of the tokens generated for this completion alone."""
    finished: bool = True
    """False for a chunk of a stream that goes on."""
    stopped: bool = False
    """True if generation ended at an end token or a stop string, and not at the length limit."""
    echoed: bool = False
    """True once the prompt has been found at the start of the output's list of tokens."""


@dataclass
class Response:
    """A whole response, or one chunk of a stream."""

    completions: dict[int, Completion]
    id: str | None = None
    model: str | None = None
    prompt_count: int | None = None
    """The server's count of prompt tokens."""
    generated_count: int | None = None
    """The server's count of generated tokens, over all the completions."""
    cumulative: bool = False
    """True for a chunk that repeats everything that came before it."""
    lists_start_token: bool = False
    """True for a server whose echo is known to list every prompt token that it counts."""
    merges_partial_characters: bool = False
    """True for a server that gives all of a character's bytes to the last of its tokens."""
    speculative: bool = False
    """True if the server says that a draft model proposed tokens."""
