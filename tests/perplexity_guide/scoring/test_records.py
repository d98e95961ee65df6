import pytest

from perplexity_guide.errors import SettingWarning
from perplexity_guide.scoring.records import Keys, parse

USER, ANSWER = {"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}


def test_named_keys_choose_the_part():
    value = {"text": "whole", "q": "Why?", "a": "So.", "turns": [USER, ANSWER], "id": 3}
    assert parse(value, 1, Keys()).text == "whole"
    assert parse(value, 1, Keys(text="q")).text == "Why?"
    assert parse(value, 1, Keys(messages="turns")).chat.turns == [1]
    pair = parse(value, 1, Keys(prompt="q", completion="a", keep=["id", "absent"]))
    assert (pair.prompt, pair.text, pair.kept) == ("Why?", "So.", {"id": 3})
    with pytest.raises(ValueError, match="name the key of"):
        Keys(text="q", completion="a")


def test_a_record_of_two_shapes_gives_its_text_and_a_warning():
    with pytest.warns(SettingWarning, match="messages_key='messages'"):
        assert parse({"text": "rendered", "messages": [USER, ANSWER]}, 1, Keys()).text == "rendered"


def test_the_nulls_that_a_table_fills_in_are_ignored():
    answer = {"role": "assistant", "content": [{"type": "text", "text": "Hello"}], "name": None}
    value = {"text": None, "messages": [USER, answer], "tools": '[{"name": "f"}]'}
    assert parse(value, 1, Keys()).chat == ([USER, ANSWER], [1], [{"name": "f"}], None)


def test_a_tool_call_is_a_turn_to_score():
    call = {"role": "assistant", "content": None, "tool_calls": [{"name": "f"}]}
    assert parse({"messages": [USER, call]}, 1, Keys()).chat.turns == [1]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (3, "record 7 is not a JSON object"),
        ({"prompt": "a"}, r"has no key.*its keys are \['prompt'\].*text_key"),
        ({"text": 1.5}, '"text" on record 7 must be a string'),
        ({"prompt": [USER], "completion": "a"}, '"prompt" on record 7 must be a string'),
        ({"prompt": "a", "completion": [ANSWER]}, "must be a list of messages"),
        ({"messages": [{"speaker": "gpt", "value": "a"}]}, "must be a list of messages"),
        ({"messages": [{"role": "user", "content": [{"type": "image"}]}]}, "not text"),
        ({"messages": [USER, ANSWER], "tools": "["}, "not valid JSON"),
    ],
)
def test_a_bad_record_is_named_with_the_cause(value, message):
    with pytest.raises(ValueError, match=message):
        parse(value, 7, Keys())
