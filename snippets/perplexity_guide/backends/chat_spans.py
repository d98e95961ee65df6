"""Find the assistant's turns in a chat that a template has written out.

Few templates mark those turns, so this takes three steps, in time proportional to the chat:

1. Write the chat out with every string marked, which shows where each turn's strings are.
2. Check that none is missing.
3. Write each turn out alone, beside a plain answer. What differs is also the assistant's, such as
   the syntax around a tool call, and the special token after that ends the turn.
"""

import re
import warnings
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from perplexity_guide.backends.chat_marks import (
    NOT_TEXT,
    Mark,
    Source,
    own_part,
    take_marks,
    with_marks,
)
from perplexity_guide.backends.chat_template import ANSWER, QUESTION, ChatTemplate
from perplexity_guide.backends.protocol import Chat, Message
from perplexity_guide.errors import SettingWarning
from perplexity_guide.sequences import common_prefix_length

PIECE = re.compile(r"<[^<>\s]+>|.", re.DOTALL)  # a tag, or one character


class Span(NamedTuple):
    """Positions in a text: a turn's content is `start:stop`, and its end-of-turn token ends it."""

    start: int
    stop: int
    end: int


class WrittenChat(NamedTuple):
    text: str
    spans: list[Span]
    """One for each scored turn, or two if the template puts a tool's reply inside the turn."""
    is_whole: bool
    """False if the template left out part of a scored turn."""


def write_chat(template: ChatTemplate, chat: Chat, special: re.Pattern[str]) -> WrittenChat:
    """The chat as the model reads it. `special` matches the name of any special token."""
    messages = list(map(template.adapted, chat.messages))
    text = template.render(messages)
    _check_opening_role(template, chat, messages, text)
    for unmarked_keys in (NOT_TEXT, (*NOT_TEXT, "name")):  # a template may look a function up
        marked, sources = with_marks(messages, chat.turns, unmarked_keys)
        unmarked, marks = take_marks(template.render(marked))
        if unmarked == text:
            break
    else:
        raise ValueError("the chat template rewrites a message, so its turns cannot be found")
    missing = set(range(len(sources))) - {mark.string for mark, _ in marks}
    _check_shown(chat, sources, missing)

    plain = _after_question(template, template.adapted(ANSWER))
    spans: list[Span] = []
    for turn, run in groupby(_with_turns(marks, sources), key=lambda item: item[0]):
        if turn is not None:
            alone = _after_question(template, own_part(marked[turn], missing))
            found = [(mark, position) for _, mark, position in run]
            spans += _spans(text, found, alone, plain, special)
    return WrittenChat(text, spans, not any(sources[string].scored for string in missing))


def _spans(
    text: str, found: list[tuple[Mark, int]], turn: str, plain: str, special: re.Pattern[str]
) -> Iterator[Span]:
    """Widen a turn's marks to all that the text shares with the marked `turn`, written alone."""
    alone, own = take_marks(turn)
    whole, places = _difference(alone, plain, special), dict(reversed(own))
    runs = [found[:1]]
    for (a, at_a), (b, at_b) in pairwise(found):
        if a in places and b in places and text[at_a:at_b] != alone[places[a] : places[b]]:
            runs.append([])  # something else lies between them, such as an empty reply
        runs[-1].append((b, at_b))
    end = 0
    for run in runs:
        (first, start), (last, stop) = run[0], run[-1]
        opening = alone[whole.start : places.get(first, whole.start)]
        start -= _shared(opening, text[max(end, start - len(opening)) : start], step=-1)
        closing = alone[places.get(last, whole.stop) : whole.stop]
        stop += _shared(closing, text[stop : stop + len(closing)], step=1)
        end = _end_of_turn(text, stop, alone[whole.stop : whole.end], special)
        yield Span(start, stop, end)


def _shared(a: str, b: str, step: int) -> int:
    """For how many characters two texts begin alike, or end alike, with no tag cut in two."""
    ours, theirs = (PIECE.findall(text)[::step] for text in (a, b))
    return sum(map(len, ours[: common_prefix_length(ours, theirs)]))


def _check_opening_role(
    template: ChatTemplate, chat: Chat, messages: list[Message], text: str
) -> None:
    """Some templates take the first message for the user's, whatever its role."""
    first = chat.turns[0]
    if not any(message["role"] == "user" for message in messages[:first]):
        as_user = [*messages[:first], messages[first] | {"role": "user"}, *messages[first + 1 :]]
        if template.attempt(as_user) == text:
            raise ValueError(f"the chat template writes message {first + 1} as the user's")


def _with_turns(
    marks: list[tuple[Mark, int]], sources: list[Source]
) -> list[tuple[int | None, Mark, int]]:
    """Each mark where it first stands, with its turn if that is scored."""
    found: dict[Mark, tuple[int | None, Mark, int]] = {}
    for mark, position in marks:
        message, key, scored = sources[mark.string]
        if scored and mark in found and key != "tool_calls":  # a reply may repeat a call's name
            raise ValueError(f"the chat template shows message {message + 1} more than once")
        found.setdefault(mark, (message if scored else None, mark, position))
    return list(found.values())


def _check_shown(chat: Chat, sources: list[Source], missing: set[int]) -> None:
    """Refuse a turn without its answer or its calls, and name anything else that is left out."""
    shown = {source.message for string, source in enumerate(sources) if string not in missing}
    left_out = [sources[string] for string in sorted(missing)]
    for message, key, scored in left_out:
        if scored and key == "tool_calls":
            raise ValueError(
                f"the chat template does not show every tool call of message {message + 1}"
            )
        if scored and key == "content" and message not in shown:
            raise ValueError(f"the chat template does not show message {message + 1}")
    for message, _, scored in left_out:
        if scored:
            problem = (
                "the chat template leaves out the reasoning or other text of some of the "
                "assistant's turns, so that text is not scored"
            )
        elif message not in shown:
            role = chat.messages[message]["role"]
            problem = f"the chat template leaves out messages with the role {role!r:.40}"
        else:
            continue
        warnings.warn(SettingWarning(problem), stacklevel=1)


def _after_question(template: ChatTemplate, turn: Message) -> str:
    """A turn as the template writes it after a question, and whatever it writes between them."""
    return template.render([template.adapted(QUESTION), turn]).rpartition(QUESTION["content"][1:])[
        2
    ]


def _difference(alone: str, plain: str, special: re.Pattern[str]) -> Span:
    """Where a turn differs from a plain answer. Here `end` is where its last token begins."""
    start = _shared(alone, plain, step=1)
    stop = len(alone) - _shared(alone[start:], plain[start:], step=-1)
    tokens = [token.span() for token in special.finditer(alone)]
    later = [begins for begins, ends in tokens if ends > stop]
    end = (later or [begins for begins, ends in tokens if ends == stop] or [stop])[0]
    return Span(start, min(stop, end), end)


def _end_of_turn(text: str, stop: int, ending: str, special: re.Pattern[str]) -> int:
    """Go on through the template's fixed `ending` if a special token follows it, and that too."""
    after = stop + len(ending) if text.startswith(ending, stop) else stop
    while text[after : after + 1].isspace():
        after += 1
    token = special.match(text, after)
    return token.end() if token else stop
