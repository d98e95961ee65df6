"""Every real template that TRL carries, beside its twin with generation markers.

`pytest -s` prints how many chats fall in each group.
"""

import json
import re
import warnings
from collections import Counter
from contextlib import suppress
from copy import copy
from difflib import SequenceMatcher
from itertools import compress, product

import pytest
from jinja2 import TemplateError

from perplexity_guide.backends.chat_template import FIXED_CLOCK, ChatTemplate
from perplexity_guide.backends.tokenization import TransformersTokenization
from perplexity_guide.scoring.records import Keys, parse
from tests.chat_templates import CHATS, NAMES, OURS, THEIRS, source, tokenizer_for

pytestmark = pytest.mark.models
PIECE = re.compile(r"<[^<>\s]*>|\w+|.", re.DOTALL)
# The manual's rules: the two may differ in white space, tags, the reasoning, and the words of a
# header that comes before any answer.
BY_RULE = re.compile(r"(\s|<[^<>\s]*>|Knead it over\.|final|analysis|assistant|to=|user|self)*")


def said_in(words, record):
    return [word for word in words if word in json.dumps(record["messages"])]


def every_rendering(tokenizer, record):
    """The chat with content as a string, as parts or left out; and arguments in both forms."""
    for parts, as_json, omit in product([False, True], repeat=3):
        messages = json.loads(json.dumps(record["messages"]))
        for message in messages:
            for call in message.get("tool_calls", []) if as_json else []:
                call["function"]["arguments"] = json.dumps(call["function"]["arguments"])
            if omit and not message["content"]:
                del message["content"]
            elif parts:
                message["content"] = [{"type": "text", "text": message["content"]}]
        with suppress(TemplateError, TypeError):
            yield tokenizer.apply_chat_template(messages, record.get("tools"), tokenize=False)


def scored_by_twin(tokenizer, twin, chat):
    tokenizer = copy(tokenizer)
    tokenizer.chat_template = twin
    messages = list(map(ChatTemplate(tokenizer, chat).adapted, chat.messages))
    encoded = tokenizer.apply_chat_template(
        messages, chat.tools, chat_template=FIXED_CLOCK + twin, return_assistant_tokens_mask=True
    )
    return tokenizer.decode(list(compress(encoded["input_ids"], encoded["assistant_masks"])))


def group_of(name, tokenizer, record):
    chat, ours = parse(record, 1, Keys()).chat, said_in(OURS, record)
    with warnings.catch_warnings(record=True, action="always") as warned:
        try:
            tokens = TransformersTokenization(tokenizer).tokenize_chat(chat)
        except ValueError as error:
            assert re.search("template (refuses it|does not show every tool call)", str(error))
            whole = [*ours, *said_in(THEIRS, record)]
            for text in every_rendering(tokenizer, record):
                assert not all(word in text for word in whole), error
            return "refused"
    scored = tokenizer.decode([i for span in tokens.targets for i in tokens.ids[span].tolist()])
    assert not [word for word in THEIRS if word in scored]
    if missing := [word for word in ours if word not in scored]:
        assert (missing, tokens.lossless) == (["Knead"], False)
        assert "reasoning" in str(warned[0].message)
        assert not any("Knead" in text for text in every_rendering(tokenizer, record))
        return "reasoning left out, with a warning"
    assert tokens.lossless and not warned
    if not (twin := source(f"{name}_training")):
        return "no twin"
    a, b = (PIECE.findall(text) for text in (scored, scored_by_twin(tokenizer, twin, chat)))
    for change, i, j, k, n in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
        assert change == "equal" or BY_RULE.fullmatch("".join(a[i:j] + b[k:n])), (a[i:j], b[k:n])
    return "the same tokens" if a == b else "different by rule"


def test_every_template_scores_the_assistant_alone_or_is_refused_for_its_true_cause():
    groups = Counter()
    for name in NAMES:
        tokenizer = tokenizer_for(name)
        for kind, record in CHATS.items():
            try:
                groups[group_of(name, tokenizer, record)] += 1
            except AssertionError as error:
                raise AssertionError(f"{name}, {kind}: {error}") from error
    print(len(NAMES), "templates:", dict(groups))
    assert len(groups) == 5 and len(NAMES) > 100


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "gemma4",
            '<|tool_call>call:forecast{days:2,town:<|"|>Bergen<|"|>}<tool_call|><|tool_response>',
        ),
        (
            "gptoss",
            ' to=functions.forecast<|channel|>commentary json<|message|>{"town": "Bergen", '
            '"days": 2}<|call|>',
        ),
        (
            "qwen3",
            '<tool_call>\n{"name": "forecast", "arguments": {"town": "Bergen", "days": 2}}\n'
            "</tool_call><|im_end|>",
        ),
    ],
)
def test_a_call_is_scored_from_its_opening_through_the_token_that_ends_it(name, expected):
    tokenizer, chat = tokenizer_for(name), parse(CHATS["tool call"], 1, Keys()).chat
    tokens = TransformersTokenization(tokenizer).tokenize_chat(chat)
    assert tokenizer.decode(tokens.ids[tokens.targets[0]].tolist()) == expected


def test_the_text_that_is_rendered_grows_in_proportion_to_the_turns(monkeypatch):
    tokenizer, render, sizes = tokenizer_for("qwen3"), ChatTemplate.render, Counter()

    def counting(self, messages):
        sizes[repeats] += len(text := render(self, messages))
        return text

    monkeypatch.setattr(ChatTemplate, "render", counting)
    for repeats in (10, 100):
        chat = parse({"messages": CHATS["tool call"]["messages"] * repeats}, 1, Keys()).chat
        assert len(TransformersTokenization(tokenizer).tokenize_chat(chat).targets) == 2 * repeats
    assert sizes[100] <= 10 * sizes[10]
