"""The checks of a response against its own text and counts, and for values that are unfit."""

import copy

import pytest

from perplexity_guide.responses import score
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
    entries,
    totals,
    usage,
)


def replaced(value, old, new):
    if isinstance(value, dict):
        return {key: replaced(item, old, new) for key, item in value.items()}
    if isinstance(value, list):
        return [replaced(item, old, new) for item in value]
    return new if value == old else value


@pytest.mark.parametrize("name", [name for name in OUTPUTS if "cumulative" not in name])
def test_every_format_is_checked_against_its_count(name):
    assert score(replaced(OUTPUTS[name], 2, 7)).unlisted == 5


@pytest.mark.parametrize("name", [name for name in OUTPUTS if "Good day" in str(OUTPUTS[name])])
def test_every_format_is_checked_against_its_text(name):
    reading = score(replaced(OUTPUTS[name], "Good day", "Good day to you"))
    assert (reading.mismatched, reading.tally.bytes) == ((1,), None)


def test_a_chunk_without_its_tokens_is_noticed():
    bare = {"id": "a", "choices": [{"delta": {"content": " day"}, "finish_reason": "stop"}]}
    assert score([CHAT, delta(GOOD), bare]).mismatched == (2,)


@pytest.mark.parametrize(
    ("response", "size"),
    [
        (chat("Good day", GOOD, DAY, END), 8),
        (chat("Good day", GOOD, DAY, END, counted=2), 8),
        (chat(None, GOOD, DAY, END), 8),
        (chat("Good day\n", GOOD, ("Ġday", -1), ("Ċ", -1)), 9),
        (chat("Good day", ("▁Good", -1), ("▁day", -1), ("</s>", -1)), 8),
        (chat("Good<br>", GOOD, ("<br>", -1)), 8),
        (chat("Good", GOOD, DAY, stop_reason=" day"), 8),
        (chat("Good day", ("<think>", -1), ("Hm", -1), ("</think>", -1), GOOD, DAY), None),
        (chat("猫犬", ("猫", -1)), None),
    ],
)
def test_bytes_are_those_of_the_text_that_the_tokens_spell(response, size):
    reading = score(response)
    assert (reading.tally.bytes, bool(reading.mismatched)) == (size, size is None)
    assert reading.tally.tokens == len(response["choices"][0]["logprobs"]["content"])


def test_the_tokens_of_a_tool_call_are_reported_as_unlisted():
    spoken = {"message": {"content": "Good"}, "done": False, "logprobs": entries(GOOD)}
    assert score([spoken, TOOL_CALL]).unlisted == 19
    called = {"choices": [{"message": {"content": None, "tool_calls": [{}]}}], **usage(9, 20)}
    assert score([CHAT, called]).unlisted == 20


def with_alternatives(response, *values):
    response = copy.deepcopy(response)
    for entry in response["choices"][0]["logprobs"]["content"]:
        entry["top_logprobs"] = [{"token": "x", "logprob": value} for value in values]
    return response


DRAFTED = chat("Good day", GOOD, (" day", 0.0)) | {"timings": {"draft_n": 4}}


def test_speculative_decoding_is_accepted_where_the_values_are_real():
    assert totals(CHAT | {"timings": {"draft_n": 4}}) == ("output", 3, 2)
    assert totals(with_alternatives(DRAFTED, 0.0)) == ("output", 0.5, 2)


@pytest.mark.parametrize(
    ("responses", "cause"),
    [
        (DRAFTED, "speculative decoding"),
        ([delta(GOOD), delta((" day", 0.0)), DRAFTED | {"choices": []}], "speculative decoding"),
        (chat("Good", ("Good", 17.5)), "raw_logits"),
        (with_alternatives(CHAT, 3.0), "raw_logits"),
        (with_alternatives(chat("Good", ("Good", -90.0)), -88.0, -90.0), "raw_logits"),
        (completion(*PROMPT, NEXT) | usage(9, 1), "lists 4 tokens, but counts 9 in the prompt"),
        (chat("Good", *[GOOD] * 5, counted=1), "lists 5 tokens, but counts 9 in the prompt and 1"),
        (
            {"logprobs": entries(*[GOOD] * 3), "eval_count": 1},
            "lists 3 tokens where it counts only",
        ),
        (TOOL_CALL, "tool calls"),
        ({"generations": [{"token_likelihoods": [-1]}]}, r"cannot be read \(its keys are: gener"),
        ({"choices": [{"text": "Good", "logprobs": -0.5}]}, "layout that cannot be read"),
        ({"choices": [{"message": {"logprobs": entries(GOOD)}}]}, "layout that cannot be read"),
        ({"candidates": [{"avgLogprobs": -0.5, "content": {"parts": [{"text": "a"}]}}]}, "no log"),
        ({"response": {"status_code": 429, "body": {"error": {"message": "Slow"}}}}, "'Slow'"),
        ({"object": "error", "message": "Too long"}, "'Too long'"),
        ({"type": "response.failed", "response": {"error": {"message": "Oh"}}}, "'Oh'"),
        ([CHAT, *PROMPTS["echo"]], "response 2 of 2: its prompt is scored.*part='output'"),
    ],
)
def test_what_would_give_a_wrong_number_is_refused_with_the_cause(responses, cause):
    with pytest.raises(ValueError, match=cause):
        score(responses)
