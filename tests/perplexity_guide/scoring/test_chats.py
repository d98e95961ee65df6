"""The forms that files hold a chat in all give one chat."""

import pytest

import perplexity_guide as pg
from perplexity_guide.errors import SettingWarning
from perplexity_guide.scoring import chats
from perplexity_guide.scoring.planning import choose_settings
from perplexity_guide.scoring.records import Keys, parse
from perplexity_guide.scoring.scorer import Scorer
from tests.table_model import TableModel

USER, ANSWER = {"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}
FUNCTION = {"name": "greet", "arguments": {"times": 2}}
CALL = {"role": "assistant", "tool_calls": [{"type": "function", "function": FUNCTION}]}


def chat(*messages, **more):
    return parse({"messages": list(messages), **more}, 1, Keys()).chat


@pytest.mark.parametrize("role", ["gpt", "model", "Assistant", " ASSISTANT"])
def test_other_names_of_the_assistant(role):
    assert chat(USER, ANSWER | {"role": role}) == chat(USER, ANSWER)
    sharegpt = chat({"from": "human", "value": "Hi"}, {"from": role, "value": "Hello"})
    assert sharegpt == chat(USER, ANSWER)


def test_a_system_prompt_beside_the_messages_comes_first():
    system = {"role": "system", "content": "Be brief."}
    assert chat(USER, ANSWER, system="Be brief.") == chat(system, USER, ANSWER)


def test_older_forms_of_a_tool_call():
    assert chat(USER, {"role": "assistant", "function_call": FUNCTION}) == chat(USER, CALL)
    sharegpt = {"from": "function_call", "value": '{"name": "greet", "arguments": {"times": 2}}'}
    assert chat(USER, sharegpt) == chat(USER, CALL)


def test_a_null_argument_is_kept_unless_a_table_has_filled_nulls_in():
    function = {"name": "greet", "arguments": {"times": 2, "whom": None}}
    call = {"role": "assistant", "tool_calls": [{"type": "function", "function": function}]}
    assert chat(USER, call).messages[1]["tool_calls"][0]["function"] == function
    assert chat(USER | {"tool_calls": None}, call) == chat(USER, CALL)


def test_nothing_is_passed_over_without_a_word():
    with pytest.warns(SettingWarning, match="'narrator'"):
        assert chat(USER, ANSWER | {"role": "narrator"}, ANSWER).turns == [2]
    with pytest.warns(SettingWarning, match='"enable_thinking" only from within'):
        chat(USER, ANSWER, enable_thinking=False)
    with pytest.raises(ValueError, match='under "text"'):
        chat(USER, {"role": "assistant", "text": "Hello"})


def test_the_options_are_part_of_the_hash():
    records = [{"messages": [USER, ANSWER], "chat_template_kwargs": o} for o in (None, {"a": 1})]
    assert len({pg.score([record], TableModel()).protocol.text_sha256 for record in records}) == 2


def test_a_chat_over_the_limit_is_refused_as_it_is_read(monkeypatch):
    monkeypatch.setattr(chats, "LONGEST_CHAT", 100)
    with pytest.raises(ValueError, match="over the limit of 100"):
        chat(USER, CALL)


def test_a_chat_that_the_template_refuses_is_found_without_running_the_model(monkeypatch):
    def refuse(self, chat):
        raise ValueError("roles must alternate")

    model = TableModel()
    monkeypatch.setattr(type(model.tokenization), "tokenize_chat", refuse)
    records = [parse("text", 1, Keys()), parse({"messages": [ANSWER]}, 2, Keys())]
    with pytest.raises(ValueError, match="record 2: roles must alternate"):
        Scorer(model, choose_settings(model)).check(records)
    assert model.batches == []
