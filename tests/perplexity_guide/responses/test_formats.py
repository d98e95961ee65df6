"""Each API's format, whole and streamed, gives the same result."""

import copy
import math
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perplexity_guide.core.scored import ScoredToken
from perplexity_guide.errors import SettingError
from perplexity_guide.responses import AmbiguousMarker, score, score_tokens, streams
from tests.api_responses import (
    CHAT,
    DAY,
    END,
    GOOD,
    NEXT,
    OUTPUTS,
    PROMPT,
    PROMPTS,
    TOOL_CALL,
    chat,
    completion,
    delta,
    totals,
    usage,
)


@pytest.mark.parametrize("name", OUTPUTS)
@pytest.mark.parametrize("copies", [1, 3])
def test_every_format_gives_the_same_output(name, copies):
    reading = score(iter(OUTPUTS[name] * copies))
    assert (reading.part, reading.tally.total_nats) == ("output", 3 * copies)
    assert (reading.responses, reading.unlisted, reading.mismatched) == (copies, 0, ())
    assert reading.tally.bytes in (None, 8 * copies)


@pytest.mark.parametrize("name", PROMPTS)
def test_every_format_gives_the_same_prompt(name):
    reading = score(PROMPTS[name])
    assert (reading.unscored, reading.unlisted, reading.mismatched) == (1, 0, ())
    assert totals(PROMPTS[name]) == ("prompt", 9, 2)
    assert totals(PROMPTS[name], part="output") == ("output", 0.25, 1)
    assert totals(PROMPTS[name], part="both") == ("both", 9.25, 3)


def test_an_echo_may_list_a_start_token_by_name_or_its_tokens_by_id():
    named = completion(("<s>", None), ("The", -2.0), NEXT, text="The!") | usage(2, 1)
    by_id = completion(("token_id:1", None), ("token_id:5", -2.0), text="The") | usage(2, 0)
    reading = score([named, by_id])
    assert (reading.tally.total_nats, reading.mismatched) == (4, ())


def test_vllm_counts_a_token_that_it_does_not_list_when_asked_for_none():
    assert totals(completion(*PROMPT, stop_reason=None) | usage(3, 1)) == ("prompt", 9, 2)


@pytest.mark.parametrize(
    "echo",
    [
        [completion(*PROMPT, NEXT, finish="stop") | usage(4, 1)],
        [completion(*PROMPT, finish=None), completion(NEXT)],
    ],
    ids=["start token or end token missing", "stream without usage"],
)
def test_an_echo_whose_prompt_has_no_known_end_is_scored_only_whole(echo):
    with pytest.raises(SettingError, match=r"include_usage.*part='both'"):
        score(echo)
    assert totals(echo, part="both") == ("both", 9.25, 3)


def test_an_output_that_starts_with_a_certain_token_is_not_an_echo():
    assert totals(completion(("Good", 0.0), DAY) | usage(1, 2)) == ("output", 2.5, 2)


def test_the_choices_of_a_stream_may_come_in_any_order():
    first, second = delta(GOOD, finish="stop"), [delta(GOOD, index=1), delta(DAY, index=1)]
    for chunks in ([first, *second], [second[0], first, second[1]]):
        assert totals(chunks, choice=1) == ("output", 3, 2)
        reading = score([*chunks, {"id": "a", "choices": [], **usage(9, 4)}], choice="all")
        assert (reading.responses, reading.unlisted) == (1, 1)


def test_a_stream_has_a_limit(monkeypatch):
    monkeypatch.setattr(streams, "MAX_TOKENS", 3)
    with pytest.raises(ValueError, match="limit of 3 tokens"):
        score([delta(GOOD)] * 4)


def test_an_object_of_a_python_client_is_read():
    assert score(SimpleNamespace(model_dump=lambda: CHAT)) == score(CHAT)


def test_the_scored_tokens_name_their_document_and_position():
    assert list(score_tokens(PROMPTS["tgi"] + PROMPTS["vllm stream"])) == [
        ScoredToken(0, 1, 7, " sea", -6),
        ScoredToken(0, 2, 7, " rose", -3),
        ScoredToken(1, 1, None, " sea", -6),
        ScoredToken(1, 2, None, " rose", -3),
    ]
    assert [token.document for token in score_tokens([TOOL_CALL, CHAT])] == [1, 1]


def test_the_bound_for_the_marker_covers_all_the_responses():
    marked = chat("Good", ("Good", -9999.0))
    with pytest.raises(AmbiguousMarker, match="2 of 6") as caught:
        list(score_tokens(iter([CHAT, marked, CHAT, marked])))
    assert caught.value.lower_bound == pytest.approx(math.exp((6 + 2 * math.log(21)) / 6))


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@settings(max_examples=1000)
@given(st.data())
def test_damage_to_any_format_gives_a_number_or_a_plain_error(data):
    choices = [completion(*PROMPT, token)["choices"][0] for token in (NEXT, END)]
    samples = [*OUTPUTS.values(), *PROMPTS.values(), [{"choices": choices, **usage(3, 2)}]]
    chunks = copy.deepcopy(data.draw(st.sampled_from(samples)))
    holder, key = data.draw(st.sampled_from(list(places(chunks))))
    damage = [None, True, -1, 7, 10**400, -(10**400), math.nan, "x", "\ud800", [], [[]], [{}], {}]
    holder[key] = data.draw(st.sampled_from(damage))
    try:
        reading = score(chunks, data.draw(st.sampled_from([None, "output", "both"])), "all")
    except ValueError as error:
        assert "\n" not in str(error)
    else:
        assert reading.tally.perplexity >= 1
