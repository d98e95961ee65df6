"""The template gets a record as training would give it, whatever form the file has it in."""

import json

import pytest

from perplexity_guide.backends.tokenization import TransformersTokenization
from perplexity_guide.errors import SettingWarning
from perplexity_guide.scoring.records import Keys, parse
from tests.chat_templates import ASK, BREAD, CHATS, said, tokenizer_for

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
