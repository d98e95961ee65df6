"""Which part and choice of a response is scored, its special values, and what is refused."""

import json
import math

import pytest

from perplexity_guide.responses import AmbiguousMarker, parse, score
from tests.api_responses import totals


def entry(token, logprob):
    return {"token": token, "logprob": logprob, "bytes": list(token.encode()), "top_logprobs": []}


def chat(*choices):
    listed = [{"index": i, "logprobs": {"content": each}} for i, each in enumerate(choices)]
    return {"model": "m", "choices": listed}


def legacy(*choices, **usage):
    arrays = [{"tokens": ["t"] * len(each), "token_logprobs": each} for each in choices]
    return {"choices": [{"logprobs": each} for each in arrays], "usage": usage}


def vllm(ids, *maps):
    entries = [
        {key: {"logprob": value, "decoded_token": f"<{key}>"} for key, value in each.items()}
        for each in maps
    ]
    return {"prompt_token_ids": ids, "prompt_logprobs": [None, *entries]}


ENTRIES = [entry("A", -0.5), entry(" fox", -1.5)]
PROMPT = vllm([5, 70, 12], {"11": -0.5, "70": -5.0}, {"12": -1.0})
ECHO = legacy([None, -4.0, -2.0, -0.3], prompt_tokens=3, completion_tokens=1)


def test_an_echo_drops_its_leading_null_and_its_generated_token():
    reading = score(ECHO)
    assert (reading.part, reading.tally.tokens, reading.unscored) == ("prompt", 2, 1)
    assert reading.tally.perplexity == pytest.approx(20.085536923187668)
    assert totals(ECHO, part="output") == ("output", 0.3, 1)
    assert score(ECHO, part="both").tally.perplexity == pytest.approx(8.16616991256765)


@pytest.mark.parametrize("response", [{"choices": [PROMPT]}, chat(ENTRIES) | PROMPT])
def test_a_vllm_prompt_is_looked_up_by_id_on_either_route(response):
    reading = score(response)
    assert (reading.part, reading.tally.tokens, reading.unscored) == ("prompt", 2, 1)
    assert reading.tally.perplexity == pytest.approx(20.085536923187668)


def test_a_chat_response_with_a_scored_prompt_has_all_three_parts():
    response = chat(ENTRIES) | PROMPT
    assert totals(response, part="output") == ("output", 2, 2)
    assert totals(response, part="both") == ("both", 8, 4)


def test_without_ids_a_lone_entry_is_the_real_token():
    assert totals({"choices": [vllm(None, {"70": -5.0}, {"12": -1.0})]}) == ("prompt", 6, 2)


def test_a_vllm_echo_without_ids_is_read_from_its_arrays():
    response = legacy([None, -5.0, -1.0, -0.3])
    response["choices"][0] |= PROMPT | {"prompt_token_ids": None}
    assert totals(response) == ("prompt", 6, 2)


@pytest.mark.parametrize("response", [chat([ENTRIES[0], entry(" red", -9999.0), ENTRIES[1]]),
                                      legacy([-0.5, -9999, -1.5])])  # fmt: skip
def test_the_marker_is_refused_with_both_meanings_and_a_bound(response):
    with pytest.raises(AmbiguousMarker, match=r"outside the top 20.*probability zero") as caught:
        score(response)
    assert caught.value.count == 1
    assert caught.value.lower_bound == pytest.approx(5.373650535026243)


def test_a_marker_outside_what_is_scored_does_no_harm():
    alternative = entry("A", -0.5) | {"top_logprobs": [entry("B", -9999.0)]}
    assert totals(chat([alternative])) == ("output", 0.5, 1)
    assert totals(legacy([None, -4.0, -9999.0], prompt_tokens=2)) == ("prompt", 4, 1)


@pytest.mark.parametrize(
    ("response", "token"),
    [
        ({"choices": [vllm([1, 2], {"2": -9999.0})]}, "<2>"),
        ({"completion_probabilities": [entry("zyx", -3.4028234663852886e38)]}, "zyx"),
        (chat([entry("zyx", -3.4028235e38)]), "zyx"),
        (chat([entry("zyx", -math.inf)]), "zyx"),
    ],
)
def test_probability_zero_gives_infinity_and_names_the_token(response, token):
    reading = score(response)
    assert (reading.tally.perplexity, reading.impossible) == (math.inf, (token,))


def test_a_character_split_over_tokens_is_counted_by_its_bytes():
    halves = [
        {"token": "\\xe7\\x8c", "logprob": -math.log(4), "bytes": [231, 140]},
        {"token": "\\xab", "logprob": -math.log(2), "bytes": [171]},
        {"token": "", "logprob": 0},  # Ollama leaves the empty list out
    ]
    tally = score({"logprobs": halves}).tally
    assert (tally.bytes, tally.bits_per_byte) == (3, pytest.approx(1))


@pytest.mark.parametrize("odd", [entry("x", -1) | {"bytes": None}, entry("\ufffd", -1)])
def test_one_token_of_unknown_size_leaves_no_byte_count(odd):
    tally = score(chat([*ENTRIES, odd])).tally
    assert (tally.tokens, tally.bytes) == (3, None)


def test_responses_are_pooled_by_token():
    reading = score([chat([entry("a", -1)] * 3), {"model": "n", "logprobs": [entry("b", -5)]}])
    assert (reading.tally.nats_per_token, reading.responses, reading.models) == (2, 2, ("m", "n"))


def test_a_choice_is_picked_by_index_or_pooled():
    response = chat(ENTRIES, [entry("B", -4)])
    response["choices"].reverse()
    assert totals(response, choice=0) == ("output", 2, 2)
    assert totals(response, choice=1) == ("output", 4, 1)
    assert totals(response, choice="all") == ("output", 6, 3)


def test_an_echo_with_several_choices_is_split_where_usage_allows():
    samples = legacy([None, -4, -1], [None, -4, -2, -3], prompt_tokens=2, completion_tokens=3)
    assert totals(samples, choice=1) == ("prompt", 4, 1)
    assert totals(samples, choice=1, part="output") == ("output", 5, 2)
    prompts = legacy([None, -4], [None, -1, -2], prompt_tokens=5, completion_tokens=0)
    assert totals(prompts, choice="all") == ("prompt", 7, 3)


@pytest.mark.parametrize(
    "pieces",
    [
        [
            {"response": "A", "done": False, "logprobs": ENTRIES[:1]},
            {"response": " fox", "done": False, "logprobs": ENTRIES[1:]},
            {"response": "", "done": True},
        ],
        [
            {"response": "A fox", "done": True, "logprobs": ENTRIES},
            {"message": {"role": "assistant", "content": ""}, "done": True},
        ],
        [
            {"content": "A fox", "stop": True, "completion_probabilities": ENTRIES},
            {"content": "", "stop": True},
        ],
        [
            {"choices": [{"delta": {"role": "assistant", "content": ""}, "logprobs": None}]},
            {"choices": [{"delta": {"content": "A fox"}, "logprobs": {"content": ENTRIES}}]},
            {"choices": [{"delta": {}, "finish_reason": "stop"}]},
            {"choices": [], "usage": {}},
        ],
    ],
)
def test_a_stream_gives_what_the_whole_response_would(pieces):
    assert totals(pieces) == ("output", 2, 2)


@pytest.mark.parametrize(
    ("responses", "options", "cause"),
    [
        ([], {}, "no response"),
        ({"choices": [{"message": {"content": "Hi"}, "logprobs": None}]}, {}, "no log-prob"),
        (chat(None), {}, "no log-probabilities for the output"),
        (chat([]), {}, "no log-probabilities for the output"),
        ({"choices": []}, {}, "no log-probabilities"),
        ({"response": "Hi", "done": True}, {}, "no log-probabilities"),
        (chat(ENTRIES), {"part": "prompt"}, "no log-probabilities for the prompt"),
        (chat(ENTRIES), {"part": "both"}, "both the prompt and the output"),
        (chat(ENTRIES), {"part": "input"}, "the part must be"),
        ([chat(ENTRIES), {"response": "Hi", "done": False}], {}, "response 2 of 2: it has no"),
        ([ECHO, chat(ENTRIES)], {}, "response 2 of 2: it has no log-probabilities for the prompt"),
        ([ECHO, {"choices": [{"text": ""}]}], {}, "response 2 of 2: it has no log-probabilities"),
        ({"error": {"message": "Rate limit"}}, {}, "error: 'Rate limit'"),
        ({"error": "model not found"}, {}, "error: 'model not found'"),
        (chat(ENTRIES, ENTRIES), {}, "2 choices, 0 to 1"),
        (chat(ENTRIES), {"choice": 1}, r"no choice 1, only \[0\]"),
        ({"choices": [{"index": 0}, {"index": 0}]}, {}, "same index"),
        ({"completion_probabilities": [{"token": "A", "prob": 1.0}]}, {}, "after the sampler"),
        (legacy([None, -1]), {}, "where it ends"),
        (
            legacy([None, -1, -1, -1, -1], [None, -2, -2], prompt_tokens=4, completion_tokens=4),
            {"choice": 0},
            "where it ends",
        ),
        (legacy([None, -1], prompt_tokens=3), {}, "counts 3 prompt tokens, but echoes 2"),
        (legacy([None, -1], prompt_tokens=1), {}, "one token has nothing to score"),
        (legacy([None, -1, None], prompt_tokens=3), {}, "only a prompt's first"),
        (chat([entry("A", None)]), {}, "only a prompt's first"),
        ({"logprobs": {"tokens": ["a"], "token_logprobs": [-1, -1]}}, {}, "1 tokens, but 2"),
        (vllm(None, {"1": -1, "2": -2}), {}, "return_token_ids"),
        (vllm([5, 6], {"1": -1}), {}, "token 6 is not among"),
        (vllm([5], {"1": -1}), {}, "1 prompt_token_ids, but 2"),
        (chat([entry("A", 0.25)]), {}, "must be 0 or less"),
        (chat([entry("A", math.nan)]), {}, "NaN"),
        (chat([entry("A", "-1")]), {}, "not a number"),
        (chat([entry("A", False)]), {}, "not a number"),
        (chat([entry("A", -1) | {"bytes": [300]}]), {}, "0 to 255"),
        ([-0.5, -1.5], {}, "must be a JSON object"),
    ],
)
def test_what_cannot_be_scored_is_refused_with_the_cause(responses, options, cause):
    with pytest.raises(ValueError, match=cause):
        score(responses, **options)


@pytest.mark.parametrize("response", [ECHO, {"choices": [PROMPT]}, chat(ENTRIES)])
def test_whole_numbers_saved_with_a_point_change_nothing(response):
    pointed = json.dumps(json.loads(json.dumps(response), parse_int=float))
    assert score(parse(pointed)) == score(response)
