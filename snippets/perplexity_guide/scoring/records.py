"""Records: the texts, prompts with completions, and chats that a user gives to be scored."""

import json
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any, Literal

from perplexity_guide.backends.protocol import Chat
from perplexity_guide.errors import SettingError, SettingWarning
from perplexity_guide.scoring.cells import (
    came_through_arrow,
    from_frame,
    from_string,
    spells_messages,
)
from perplexity_guide.scoring.chats import CHAT_KEYS, NOT_PASSED_ON, read_chat
from perplexity_guide.scoring.values import as_written, checked_string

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

    @cached_property
    def shapes(self) -> dict[str, list[str]]:
        """The keys of each shape that a record may have, the preferred shape first."""
        pair = [self.prompt or "prompt", self.completion or "completion"]
        if self.text:
            return {"text": [self.text]}
        if self.messages:
            return {"messages": [self.messages]}
        if self.prompt or self.completion:
            return {"completion": pair}
        return {key: [key] for key in ("text", "messages", "conversations")} | {"completion": pair}

    @cached_property
    def _scored(self) -> dict[str, str]:
        """The keys that can bear on a score, by their folded spelling."""
        return {_folded(key): key for key in chain(CHAT_KEYS, *self.shapes.values())}

    def to_score(self, names: Iterable[str]) -> list[str]:
        """Those of a record's names that can bear on its score."""
        return [name for name in names if _folded(name) in self._scored]

    def are_among(self, names: Iterable[str]) -> bool:
        """Whether a record with these names has one of the shapes."""
        found = {self._scored.get(_folded(name)) for name in names}
        return any(map(found.issuperset, self.shapes.values()))

    def columns(self, names: Iterable[str], place: str) -> dict[str, str]:
        """The name that stands for each key: the key itself, or else the key in another case.

        >>> Keys(keep=["id"]).columns(["ID", "Text", "Notes"], "the header")
        {'text': 'Text', 'id': 'ID'}
        """
        spellings: dict[str, list[str]] = {}
        for name in names:
            spellings.setdefault(_folded(name), []).append(name)
        wanted = [self._scored[folded] for folded in spellings if folded in self._scored]
        columns = {}
        for key in (*wanted, *self.keep):
            alike = spellings.get(_folded(key), [])
            if len(found := [name for name in alike if name == key] or alike) > 1:
                raise ValueError(f'{place} has two columns named "{key}"')
            if found:
                columns[key] = found[0]
        return columns


def _folded(name: Any) -> str:
    return str(name).strip().casefold()


def parse(value: Any, number: int, keys: Keys, place: str | None = None) -> Record:
    """Read a string, or a dict in a shape of TRL's and OpenAI's fine-tuning files.

    `place` is what to call the record in a message.

    >>> record = parse({"id": 7, "prompt": "2 + 2 =", "completion": " 4"}, 1, Keys(keep=["id"]))
    >>> record.part, record.text, record.kept
    ('completion', ' 4', {'id': 7})
    """
    place = place or f"record {number}"
    if not isinstance(value, Mapping):
        value = from_frame(value)
    if value is None or isinstance(value, str):
        if "text" not in keys.shapes:
            raise ValueError(f"{place} is plain text, and has no keys")
        if keys.text and value:
            problem = f'the key "{keys.text}" has no effect on plain text, which is scored as it is'
            warnings.warn(SettingWarning(problem), stacklevel=1)
        value = {keys.shapes["text"][0]: value}
    if not isinstance(value, Mapping):
        raise ValueError(f'{place} is not a JSON object, such as {{"text": "..."}}, or a string')

    given = {key: value[name] for key, name in keys.columns(value, place).items()}
    cells = {key: from_frame(cell) for key, cell in given.items()}
    kept = {key: cells[key] for key in keys.keep if key in cells}
    shape = _shape(cells, list(value), keys, place)
    names = keys.shapes[shape]
    *context, scored = parts = [cells[name] for name in names]
    *context_places, scored_place = (f'"{name}" on {place}' for name in names)

    is_chat = not context or isinstance(scored, list) or all(map(spells_messages, parts))
    if shape != "text" and is_chat:
        nested = cells.keys() & {*names, *CHAT_KEYS} - {"system", *NOT_PASSED_ON}
        cells |= {key: from_string(cells[key], f'"{key}" on {place}') for key in nested}
        if any(came_through_arrow(given[key]) for key in nested):
            cells |= {key: as_written(cells[key]) for key in nested}
        chat = read_chat(cells, names, place)
        return Record(number, chat=chat, kept=kept, blank=not chat.turns)
    text = checked_string(scored, scored_place)
    prompt = checked_string(context[0], context_places[0]) if context and text.strip() else None
    return Record(number, text, prompt, kept=kept, blank=not text.strip())


def _shape(cells: Mapping[str, Any], given: list[str], keys: Keys, place: str) -> str:
    """The shape to read. In a table of mixed shapes, the unused columns are null or empty."""
    present = {s: names[-1] for s, names in keys.shapes.items() if all(n in cells for n in names)}
    if not present:
        wanted = " or ".join(
            " with ".join(map(json.dumps, names)) for names in keys.shapes.values()
        )
        raise SettingError(
            f"{place} has no key {wanted}; its keys are {given!r:.120}",
            text_key=...,
            messages_key=...,
            prompt_key=...,
            completion_key=...,
        )
    filled = [shape for shape, key in present.items() if cells[key] not in (None, "")]
    if len(filled) > 1:
        chosen, other = filled[:2]
        problem = f'"{chosen}" is scored, in records that also have "{other}". For that instead'
        flag = "completion_key" if other == "completion" else "messages_key"
        warnings.warn(SettingWarning(problem, **{flag: other}), stacklevel=1)
    return (filled or list(present))[0]
