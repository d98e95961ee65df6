"""Read a chat as the files of TRL, OpenAI and ShareGPT hold it, into one form."""

import json
import warnings
from collections.abc import Mapping
from typing import Any

from perplexity_guide.backends.protocol import REASONING_KEYS, Chat, Message
from perplexity_guide.errors import SettingWarning
from perplexity_guide.scoring.values import as_written, checked_string

LONGEST_CHAT = 1_000_000  # characters, as JSON
ROLES = {
    **{role: role for role in ("system", "developer", "user", "assistant", "tool", "ipython")},
    **dict.fromkeys(("gpt", "chatgpt", "model", "bot", "chatbot", "ai"), "assistant"),
    **dict.fromkeys(("human", "prompter"), "user"),
    **dict.fromkeys(("function", "observation"), "tool"),
    "function_call": "assistant",
}
OTHER_CONTENT_KEYS = {"text", "message", "parts", "refusal"}
NOT_PASSED_ON = ("documents", "enable_thinking", "reasoning_effort")  # though templates read them
CHAT_KEYS = ("system", "tools", "functions", "chat_template_kwargs", *NOT_PASSED_ON)
"""The keys of a record, besides its messages, that bear on how a chat is written out."""


def read_chat(record: Mapping[str, Any], names: list[str], place: str) -> Chat:
    """The messages under the last of `names` are scored, and those under the others are context."""
    *context, scored = (_listed(record[name], f'"{name}" on {place}') for name in names)
    given = [*(context[0] if context else []), *scored]
    tools = _json(record.get("tools") or record.get("functions"), list, f'"tools" on {place}')
    options = _json(record.get("chat_template_kwargs"), dict, f'"chat_template_kwargs" on {place}')
    if _is_filled_in(given):
        given, tools = as_written(given), as_written(tools)
    messages = [_message(message, f"a message on {place}") for message in given]
    if record.get("system") and messages and messages[0]["role"] != "system":
        system = checked_string(record["system"], f'"system" on {place}')
        messages.insert(0, {"role": "system", "content": system})
    turns = range(len(messages) - len(scored), len(messages))
    options = {key: value for key, value in (options or {}).items() if value is not None}
    chat = Chat(messages, [i for i in turns if _is_scored(messages[i])], tools, options or None)

    for key in NOT_PASSED_ON:
        if record.get(key) not in (None, "", []) and key not in options:
            _warn(f'the chat template gets "{key}" only from within "chat_template_kwargs"')
    written = checked_string(json.dumps(chat, ensure_ascii=False, default=str), place)
    if len(written) > LONGEST_CHAT:
        raise ValueError(f"the chat on {place} is over the limit of {LONGEST_CHAT:,} characters")
    return chat


def _listed(value: Any, place: str) -> list[Any]:
    if value is None or value == "":
        return []
    if not isinstance(value, list) or not all(
        isinstance(message, Mapping) and isinstance(message.get("role") or message.get("from"), str)
        for message in value
    ):
        raise ValueError(
            f'{place} must be a list of messages such as {{"role": "user", "content": "..."}}, '
            f"not {value!r:.60}"
        )
    return value


def _is_filled_in(messages: list[Any]) -> bool:
    """A chat that has been through a typed table has `tool_calls` in every message."""
    return any(m.get("role") == "user" and m.get("tool_calls", []) is None for m in messages)


def _message(given: Mapping[str, Any], place: str) -> Message:
    message = {key: value for key, value in given.items() if value is not None}
    name = (message.get("role") or message.pop("from")).strip()
    if name.lower() not in ROLES:
        _warn(f'messages with the role {name!r:.40} are only context: to score, use "assistant"')
    content = message.get("content", message.pop("value", None))
    if name.lower() == "function_call":  # ShareGPT has the call, or a list of them, as JSON
        message["function_call"], content = _json(content, dict | list, place), ""
    if called := message.pop("function_call", None):
        functions = called if isinstance(called, list) else [called]
        message["tool_calls"] = [{"type": "function", "function": one} for one in functions]
    if calls := _json(message.pop("tool_calls", None), list, f"the tool calls of {place}"):
        message["tool_calls"] = calls
    if content is None and (other := message.keys() & OTHER_CONTENT_KEYS):
        raise ValueError(f'{place} has its text under "{min(other)}": name that key "content"')
    role = ROLES.get(name.lower(), name)
    if thinking := _parts(content, "thinking"):
        message["reasoning_content"] = _joined(thinking, "thinking", place)
        content = [part for part in content if part not in thinking]
    if role in ("tool", "ipython") and not _is_text(content):  # a reply may be any JSON
        return message | {"role": role, "content": content}
    if isinstance(content, list) and not _is_text(content):
        raise ValueError(f"{place} has a part that is not text, such as an image")
    text = _joined(content, "text", place) if isinstance(content, list) else content
    return message | {"role": role, "content": checked_string(text, place)}


def _parts(content: Any, kind: str) -> list[Any]:
    """A message's content is a string, or a list of parts. These are its parts of one kind."""
    parts = content if isinstance(content, list) else []
    return [part for part in parts if isinstance(part, Mapping) and part.get("type") == kind]


def _is_text(content: Any) -> bool:
    return isinstance(content, str | None) or _parts(content, "text") == content


def _joined(parts: list[Any], key: str, place: str) -> str:
    return "".join(checked_string(part.get(key), place) for part in parts)


def _is_scored(message: Message) -> bool:
    # A weight of 0 is OpenAI's mark for a turn that is only context.
    if message["role"] != "assistant" or message.get("weight") == 0:
        return False
    return bool(message["content"].strip()) or any(
        map(message.get, ("tool_calls", *REASONING_KEYS))
    )


def _json(value: Any, kind: Any, place: str) -> Any:
    """A list or an object, which tables often hold as a string of JSON. None if it is empty."""
    try:
        value = json.loads(value) if value and isinstance(value, str) else value
    except (ValueError, RecursionError):
        raise ValueError(f"{place} is not valid JSON") from None
    if value and not isinstance(value, kind):
        raise ValueError(f"{place} must be {'a list' if kind is list else 'an object'}")
    return value or None


def _warn(problem: str) -> None:
    warnings.warn(SettingWarning(problem), stacklevel=1)
