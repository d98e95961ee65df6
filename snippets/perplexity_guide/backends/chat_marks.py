"""Follow each string of a chat through its template, by putting a numbered mark at both ends.

The marks are letters and digits, so trimming and escaping leave them as they are.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from perplexity_guide.backends.protocol import REASONING_KEYS, Message

MARK = re.compile(r"Zq7vXk(\d+)([ab])")
MARKED = re.compile(r"Zq7vXk(\d+)a.*?Zq7vXk\1b", re.DOTALL)
# Templates cut a text at tags such as </think>, so what lies between two tags is marked alone.
TAG = re.compile(r"(\s*<[^<>\s]+>\s*)")
NOT_TEXT = ("id", "type", "tool_call_id")  # templates compare these, and check their form


class Source(NamedTuple):
    """Where a marked string comes from."""

    message: int
    key: str
    scored: bool


class Mark(NamedTuple):
    """One end of a string, which is named by its place among the sources."""

    string: int
    end: str


def with_marks(
    messages: list[Message], turns: list[int], skip: Sequence[str]
) -> tuple[list[Message], list[Source]]:
    """The messages with their strings marked apart from the keys to `skip`, and their sources."""
    sources: list[Source] = []

    def mark(text: str, source: Source) -> str:
        parts = TAG.split(text)
        if not "".join(parts[::2]).strip():  # it is nothing but tags
            parts = [text]
        for index in range(0, len(parts), 2):
            if core := parts[index].strip():
                number = len(sources)
                sources.append(source)
                # Templates read the end of a user's message for switches such as /nothink.
                end = f"Zq7vXk{number}b" if source.scored else ""
                parts[index] = parts[index].replace(core, f"Zq7vXk{number}a{core}{end}", 1)
        return "".join(parts)

    marked, scored = [], set(turns)
    for index, message in enumerate(messages):
        reasoning = [key for key in REASONING_KEYS if message.get(key)]
        changed = {}
        for key in ("content", "tool_calls", "tool_responses", *reasoning[:1]):
            if key in message:
                source = Source(index, key, index in scored and key != "tool_responses")
                changed[key] = _map_strings(message[key], partial(mark, source=source), skip)
        for alias in reasoning[1:]:  # Transformers takes the first, whichever a template reads
            changed[alias] = changed[reasoning[0]]
        marked.append(message | changed)
    return marked, sources


def take_marks(text: str) -> tuple[str, list[tuple[Mark, int]]]:
    """A text without its marks, and each mark in order with the position where it stood."""
    marks, removed = [], 0
    for found in MARK.finditer(text):
        marks.append((Mark(int(found[1]), found[2]), found.start() - removed))
        removed += len(found[0])
    return MARK.sub("", text), marks


def own_part(turn: Message, missing: set[int]) -> Message:
    """A marked turn without any reply that it holds, or the strings that the template left out."""

    def cut(text: str) -> str:
        text = MARKED.sub(lambda found: "" if int(found[1]) in missing else found[0], text)
        return text if MARK.search(text) else ""

    said = {
        k: _map_strings(turn[k], cut, NOT_TEXT) for k in ("content", *REASONING_KEYS) if k in turn
    }
    dropped = {"tool_responses", *(key for key in REASONING_KEYS if not said.get(key))}
    return {key: value for key, value in (turn | said).items() if key not in dropped}


def _map_strings(value: Any, change: Callable[[str], str], skip: Sequence[str]) -> Any:
    if isinstance(value, dict):
        return {k: v if k in skip else _map_strings(v, change, skip) for k, v in value.items()}
    if isinstance(value, list):
        return [_map_strings(item, change, skip) for item in value]
    return change(value) if isinstance(value, str) else value
