"""Write a chat out with a model's template, in the form that this template takes."""

import inspect
import json
from datetime import datetime
from typing import Any

from perplexity_guide.backends.protocol import Chat, Message

# Some templates write today's date, which would change the score from day to day. This is the
# date that Llama 3.1's template always writes.
DATE = datetime(2024, 7, 26)
_FIELDS = {f"%{code}": DATE.strftime(f"%{code}") for code in "aAbBdHIjmMpSyY"} | {"%-d": "26"}
_FILTERS = "".join(f' | replace("{code}", "{value}")' for code, value in _FIELDS.items())
# Transformers passes no function to a template, so a macro takes the place of its clock.
FIXED_CLOCK = "{% macro strftime_now(format) %}{{ format" + _FILTERS + " }}{% endmacro %}\n"
QUESTION: Message = {"role": "user", "content": "\ue000question"}
ANSWER: Message = {"role": "assistant", "content": "\ue001"}  # no real answer starts or ends so


class ChatTemplate:
    """A tokenizer's template, with the tools and the options of one chat."""

    def __init__(self, tokenizer: Any, chat: Chat) -> None:
        if not tokenizer.chat_template:
            raise ValueError(
                "the model has no chat template: use a model that is tuned for chat, "
                'or write each record out as {"prompt": "...", "completion": "..."}'
            )
        options = chat.options or {}
        own = inspect.signature(tokenizer.apply_chat_template).parameters.keys()
        if refused := options.keys() & own - {"tools", "documents"}:
            raise ValueError(f'"chat_template_kwargs" cannot set "{min(refused)}"')
        self._tokenizer = tokenizer
        source = FIXED_CLOCK + tokenizer.get_chat_template(tools=chat.tools)
        self._options = {"tools": chat.tools, "chat_template": source, **options}
        self._needs_parts = self._shows_only_parts()
        has_calls = any("tool_calls" in message for message in chat.messages)
        self._needs_json = has_calls and not self._takes_objects(chat)

    def render(self, messages: list[Message]) -> str:
        """The text of messages that have been `adapted`."""
        try:
            text = self._tokenizer.apply_chat_template(messages, tokenize=False, **self._options)
        except Exception as error:  # a template is a program, and may raise anything
            raise ValueError(f"the model's chat template refuses it: {error!s:.200}") from None
        return str(text)

    def adapted(self, message: Message) -> Message:
        """A message with its content and its calls' arguments in the template's form."""
        message = _with_arguments(message, as_json=self._needs_json)
        return _in_parts(message) if self._needs_parts else message

    def _shows_only_parts(self) -> bool:
        """The templates of some models that read images take content only as a list of parts."""
        if ANSWER["content"] in self.attempt([QUESTION, ANSWER]):
            return False
        return ANSWER["content"] in self.attempt([_in_parts(QUESTION), _in_parts(ANSWER)])

    def _takes_objects(self, chat: Chat) -> bool:
        """A template that needs arguments as JSON fails on an object, or prints it as Python."""
        message = next(message for message in chat.messages if "tool_calls" in message)

        def shows(arguments: object) -> bool:
            function = {"name": "f", "arguments": arguments}
            first = message["tool_calls"][0]
            call = {**(first if isinstance(first, dict) else {}), "function": function}
            turns = [QUESTION, {"role": "assistant", "content": "", "tool_calls": [call]}]
            text = self.attempt(list(map(_in_parts, turns)) if self._needs_parts else turns)
            return "zq7" in text and str({"key": "zq7"}) not in text

        return shows({"key": "zq7"}) or not shows('{"key": "zq7"}')

    def attempt(self, messages: list[Message]) -> str:
        """As `render`, but empty if the template refuses the messages."""
        try:
            return self.render(messages)
        except ValueError:
            return ""


def _in_parts(message: Message) -> Message:
    if not isinstance(message["content"], str):  # a tool's reply may be any JSON
        return message
    return message | {"content": [{"type": "text", "text": message["content"]}]}


def _with_arguments(value: Any, as_json: bool) -> Any:
    """A message, or a part of its tool calls, with all arguments as JSON or all as objects."""
    if isinstance(value, list):
        return [_with_arguments(item, as_json) for item in value]
    if not isinstance(value, dict):
        return value
    if "arguments" not in value:
        inner = value.keys() & {"tool_calls", "function"}
        return value | {key: _with_arguments(value[key], as_json) for key in inner}
    arguments = value["arguments"]
    if as_json and not isinstance(arguments, str):
        arguments = json.dumps(arguments, ensure_ascii=False, default=str)
    elif not as_json and isinstance(arguments, str):
        try:
            arguments = json.loads(arguments or "{}")
        except (ValueError, RecursionError):
            raise ValueError(f"a tool call's arguments are not JSON: {arguments!r:.40}") from None
    return value | {"arguments": arguments}
