"""The template gets a record as training would give it, whatever form the file has it in."""

import json

import pytest

from perplexity_guide.backends.tokenization import TransformersTokenization
from perplexity_guide.errors import SettingWarning
from perplexity_guide.scoring.records import Keys, parse
from tests.chat_templates import (
    ANSWER,
    ASK,
    BREAD,
    CALLS,
    CHATS,
    TOOLS,
    call,
    reply,
    said,
    tokenizer_for,
)

pytestmark = pytest.mark.models


def written(name, record):
    """The whole chat, and the scored part of it."""
    tokenizer = tokenizer_for(name)
    tokens = TransformersTokenization(tokenizer).tokenize_chat(parse(record, 1, Keys()).chat)
    scored = [i for span in tokens.targets for i in tokens.ids[span].tolist()]
    return tokenizer.decode(tokens.ids.tolist()), tokenizer.decode(scored)


@pytest.mark.parametrize("name", ["llama3_1", "deepseekv3", "gemma4", "glm4moe"])
def test_arguments_as_a_string_of_json_score_as_the_object_does(name):
    record = json.loads(json.dumps(CHATS["tool call"]))
    function = record["messages"][1]["tool_calls"][0]["function"]
    function["arguments"] = json.dumps(function["arguments"])
    assert written(name, record) == written(name, CHATS["tool call"])


def test_a_template_that_takes_only_parts_gets_them():
    assert written("idefics3", CHATS["plain"])[1] == "Rye keeps well.<end_of_utterance>"


@pytest.mark.parametrize(("name", "date"), [("llama3_2", "26 Jul 2024"), ("gptoss", "2024-07-26")])
def test_the_date_is_fixed(name, date):
    assert f"ate: {date}\n" in written(name, CHATS["plain"])[0]


def test_a_records_options_reach_the_template():
    record = CHATS["plain"] | {"chat_template_kwargs": {"date_string": "1 May 2031"}}
    assert "Today Date: 1 May 2031" in written("llama3_2", record)[0]
    with pytest.raises(ValueError, match='cannot set "chat_template"'):
        written("llama3_2", record | {"chat_template_kwargs": {"chat_template": "a"}})


def test_reasoning_within_the_content_is_scored_where_the_template_keeps_it():
    thought = said("assistant", "<think>Dense loaves last.</think>Rye.")
    with pytest.warns(SettingWarning, match="leaves out the reasoning"):
        _, scored = written("qwen3", {"messages": [ASK, thought, ASK, thought]})
    assert scored == "Rye.<|im_end|>Dense loaves last.\n</think>\n\nRye.<|im_end|>"


@pytest.mark.parametrize("answer", ["<b>Rye</b>", "<yes>", "assistant", "a\n\n<br> b", "\tRye \n"])
def test_an_answer_is_scored_whole_whatever_it_holds(answer):
    turn = said("assistant", answer)
    _, scored = written("smollm2", {"messages": [said("user", answer), turn] * 2})
    assert scored == f"{answer}<|im_end|>" * 2


def test_a_message_that_the_template_leaves_out_gets_a_warning():
    with pytest.warns(SettingWarning, match="role 'developer'"):
        written("qwen3", {"messages": [said("developer", "Be brief."), ASK, BREAD]})


CALL = '<|tool_call>call:forecast{days:2,town:<|"|>Bergen<|"|>}<tool_call|><|tool_response>'


@pytest.mark.parametrize("content", ["", "Let me look.", "<plan>Look it up</plan>"])
@pytest.mark.parametrize("answer", ["Drizzle", ""])
def test_a_reply_inside_the_calling_turn_is_not_scored(content, answer):
    turn = said("assistant", content, tool_calls=CALLS[:1])
    embedded = turn | {"tool_responses": [{"name": "forecast", "response": answer}]}
    for middle in ([turn, reply(1, "forecast", answer)], [embedded]):
        _, scored = written("gemma4", {"messages": [ASK, *middle, ANSWER]})
        assert scored.replace("<turn|>", "") == f"{CALL}{content}Sleet is likely."


def test_white_space_around_dropped_text_does_not_widen_a_turn():
    with pytest.warns(SettingWarning, match="reasoning"):
        messages = [ASK, BREAD | {"thinking": "Knead\n"}, ASK, ANSWER]
        assert written("gptoss", {"messages": messages})[1].startswith("Rye keeps well.<|end|>")
    messages = [
        ASK,
        said("assistant", "\n\n", tool_calls=CALLS[:1]),
        reply(1, "forecast", "a"),
        ANSWER,
    ]
    assert written("gptoss", {"messages": messages})[1].startswith(" to=functions.forecast")


def test_a_greeting_that_the_template_gives_to_the_user_is_refused():
    record = {"messages": [said("assistant", "Welcome!"), ASK, BREAD]}
    assert written("llama3_1", record)[1] == "Welcome!<|eot_id|>Rye keeps well.<|eot_id|>"
    with pytest.raises(ValueError, match="message 1 as the user's"):
        written("llama3_1", record | {"tools": TOOLS})


def test_a_template_may_look_up_the_name_of_a_function():
    turn = said("assistant", "", tool_calls=[call(1, "brave_search", query="rye")])
    record = {"messages": [ASK, turn], "chat_template_kwargs": {"builtin_tools": ["brave_search"]}}
    expected = '<|python_tag|>brave_search.call(query="rye")<|eom_id|>'
    assert written("llama3_1", record)[1] == expected


def test_reasoning_may_be_a_part_of_the_content():
    parts = [{"type": "thinking", "thinking": "Knead"}, {"type": "text", "text": "Spelt."}]
    _, scored = written("qwen3", {"messages": [ASK, said("assistant", parts)]})
    assert scored == "Knead\n</think>\n\nSpelt.<|im_end|>"


def test_a_reply_may_be_any_json():
    messages = [ASK, said("assistant", "", tool_calls=CALLS[:1]), reply(1, "f", {"t": 4}), ANSWER]
    whole, scored = written("llama3_1", {"messages": messages})
    assert '{"t": 4}' in whole and '"t"' not in scored
