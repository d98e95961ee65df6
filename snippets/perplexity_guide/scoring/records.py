"""Records: the texts, prompts with completions, and chats that a user gives to be scored."""

import json
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from perplexity_guide.backends.protocol import Chat
from perplexity_guide.errors import SettingError, SettingWarning
from perplexity_guide.scoring.chats import read_chat
from perplexity_guide.scoring.values import checked_string

Part = Literal["text", "completion", "assistant"]


@dataclass(frozen=True)
class Record:
    """A text, after a prompt that is only context; or a chat."""

    number: int
    """Its place in the input, from 1."""
    text: str = ""
    prompt: str | None = None
    chat: Chat | None = None
    kept: dict[str, Any] = field(default_factory=dict)
    """Values such as an id, which are copied to its rows."""
    blank: bool = False
    """True if it has nothing to score. It is skipped, and counted."""

    @property
    def part(self) -> Part:
        """Which part of the record is scored."""
        if self.chat:
            return "assistant"
        return "text" if self.prompt is None else "completion"

    @property
    def size(self) -> int:
        """How many characters the model reads, apart from a chat's template."""
        if self.chat:
            return sum(len(message["content"]) for message in self.chat.messages)
        return len(self.prompt or "") + len(self.text)


@dataclass(frozen=True)
class Keys:
    """Where the records hold their parts, if not under the usual names."""

    text: str | None = None
    prompt: str | None = None
    completion: str | None = None
    messages: str | None = None
    keep: Sequence[str] = ()

    def __post_init__(self) -> None:
        if sum(map(bool, [self.text, self.prompt or self.completion, self.messages])) > 1:
            raise ValueError("name the key of a text, of a chat, or of a prompt and its completion")

    @property
    def shapes(self) -> dict[Part, list[str]]:
        """The keys of each shape that a record may have, the preferred shape first."""
        pair = [self.prompt or "prompt", self.completion or "completion"]
        if self.text:
            return {"text": [self.text]}
        if self.messages:
            return {"assistant": [self.messages]}
        if self.prompt or self.completion:
            return {"completion": pair}
        return {"text": ["text"], "assistant": ["messages"], "completion": pair}


def parse(value: Any, number: int, keys: Keys, place: str | None = None) -> Record:
    """Read a string, or a dict in a shape of TRL's and OpenAI's fine-tuning files.

    `place` is what to call the record in a message.

    >>> record = parse({"id": 7, "prompt": "2 + 2 =", "completion": " 4"}, 1, Keys(keep=["id"]))
    >>> record.part, record.text, record.kept
    ('completion', ' 4', {'id': 7})
    """
    place = place or f"record {number}"
    if value is None or isinstance(value, str):
        if "text" not in keys.shapes:
            raise ValueError(f"{place} is plain text, and has no keys")
        value = {keys.shapes["text"][0]: value}
    if not isinstance(value, Mapping):
        raise ValueError(f'{place} is not a JSON object, such as {{"text": "..."}}, or a string')

    kept = {key: value[key] for key in keys.keep if key in value}
    names = _shape(value, keys, place)
    *context, scored = (value[name] for name in names)
    *context_places, scored_place = (f'"{name}" on {place}' for name in names)

    if names == keys.shapes.get("assistant") or (context and isinstance(scored, list)):
        chat = read_chat(value, names, place)
        return Record(number, chat=chat, kept=kept, blank=not chat.turns)
    text = checked_string(scored, scored_place)
    prompt = checked_string(context[0], context_places[0]) if context and text.strip() else None
    return Record(number, text, prompt, kept=kept, blank=not text.strip())


def _shape(value: Mapping[str, Any], keys: Keys, place: str) -> list[str]:
    """The keys to read. In a table of mixed shapes, the unused columns are null or empty."""
    present = [names for names in keys.shapes.values() if all(name in value for name in names)]
    if not present:
        wanted = " or ".join(
            " with ".join(map(json.dumps, names)) for names in keys.shapes.values()
        )
        raise SettingError(
            f"{place} has no key {wanted}; its keys are {list(value)!r:.120}",
            text_key=...,
            messages_key=...,
            prompt_key=...,
            completion_key=...,
        )
    filled = [names for names in present if value[names[-1]] not in (None, "")] or present[:1]
    if len(filled) > 1:
        chosen, other = filled[0][-1], filled[1][-1]
        problem = f'"{chosen}" is scored, in records that also have "{other}". For that instead'
        setting: dict[str, Any] = {f"{other}_key": other}
        warnings.warn(SettingWarning(problem, **setting), stacklevel=1)
    return filled[0]
