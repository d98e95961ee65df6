"""One output and one prompt in each API's format, whole and streamed.

They are written for the tests, in the layouts that the servers' source code gives.
"""

from perplexity_guide.responses import score


def entries(*pairs):
    return [{"token": t, "logprob": value, "bytes": list(t.encode())} for t, value in pairs]


def arrays(*pairs):
    return {"tokens": [t for t, _ in pairs], "token_logprobs": [value for _, value in pairs]}


def usage(prompt, generated):
    return {"usage": {"prompt_tokens": prompt, "completion_tokens": generated}}


def chat(text, *pairs, counted=None, **choice):
    logprobs = {"content": entries(*pairs)}
    choice |= {"message": {"content": text}, "logprobs": logprobs, "finish_reason": "stop"}
    return {"id": "a", "choices": [choice], **usage(9, counted or len(pairs))}


def completion(*pairs, finish="length", **choice):
    text = "".join(token for token, _ in pairs)
    choice = {"text": text, "logprobs": arrays(*pairs), "finish_reason": finish} | choice
    return {"id": "a", "choices": [choice]}


def delta(*pairs, index=0, finish=None):
    choice = {"index": index, "delta": {"content": "".join(token for token, _ in pairs)}}
    choice |= {"logprobs": {"content": entries(*pairs)}, "finish_reason": finish}
    return {"id": "a", "choices": [choice]}


def gemini(*pairs, **candidate):
    chosen = [{"token": token, "logProbability": value} for token, value in pairs]
    candidate["content"] = {"parts": [{"text": "".join(token for token, _ in pairs)}]}
    candidate["logprobsResult"] = {"chosenCandidates": chosen}
    return {"responseId": "a", "candidates": [candidate]}


def sglang(pairs, counted, finish, prompt=()):
    info = {"id": "a", "completion_tokens": counted, "finish_reason": finish}
    info["input_token_logprobs"] = [[value, 7, None] for _, value in prompt]
    info["output_token_logprobs"] = [[value, 7, token] for token, value in pairs]
    return {"text": "".join(token for token, _ in pairs), "meta_info": info}


def tgi(*pairs):
    return [{"id": 7, "text": token, "logprob": value} for token, value in pairs]


def responses_api(*pairs):
    part = {"type": "output_text", "text": "Good day", "logprobs": entries(*pairs)}
    output = [{"type": "reasoning", "summary": []}, {"type": "message", "content": [part]}]
    return {"object": "response", "error": None, "output": output, "usage": {"output_tokens": 2}}


def events(final):
    return [
        {"type": "response.created", "response": {"output": []}},
        {"type": "response.output_text.delta", "delta": "Good", "logprobs": entries(GOOD)},
        {"type": "response.output_text.delta", "delta": " day", "logprobs": entries(DAY)},
        {"type": "response.output_text.done", "text": "Good day", "logprobs": entries(GOOD, DAY)},
        {"type": "response.completed", "response": final},
    ]


GOOD, DAY, END = ("Good", -0.5), (" day", -2.5), ("<|eot_id|>", -1.0)
PROMPT, NEXT = [("The", None), (" sea", -6.0), (" rose", -3.0)], ("!", -0.25)
CHAT = chat("Good day", GOOD, DAY)
SNAKE = [{"token": token, "log_probability": value} for token, value in (GOOD, DAY)]
BY_ID = [
    {"9": {"logprob": -0.5}, "2": {"logprob": -6.0, "decoded_token": " sea"}},
    {"3": {"logprob": -3.0, "decoded_token": " rose"}},
]
OUTPUTS = {
    "chat": [CHAT],
    "chat stream": [
        delta(GOOD),
        delta(DAY),
        delta(finish="stop"),
        {"id": "a", "choices": [], **usage(9, 2)},
    ],
    "counts in a blank choice": [delta(GOOD), delta(DAY, finish="stop"), delta() | usage(9, 2)],
    "completion stream": [completion(GOOD, finish=None), completion(DAY) | usage(9, 2)],
    "together stream": [
        {"choices": [{"delta": {"content": "Good"}, "logprobs": -0.5}]},
        {"choices": [{"delta": {"content": " day"}, "logprobs": -2.5, "finish_reason": "length"}]}
        | usage(9, 2),
    ],
    "completion": [completion(GOOD, DAY) | usage(9, 2)],
    "batch": [{"custom_id": "x", "response": {"status_code": 200, "body": CHAT}, "error": None}],
    "responses": [responses_api(GOOD, DAY)],
    "responses stream": events(responses_api(GOOD, DAY)),
    "responses stream without a final list": events(responses_api()),
    "gemini": [
        gemini(GOOD, DAY, finishReason="STOP") | {"usageMetadata": {"candidatesTokenCount": 2}}
    ],
    "gemini stream": [
        gemini(GOOD) | {"usageMetadata": {"candidatesTokenCount": 1}},
        gemini(DAY, finishReason="STOP") | {"usageMetadata": {"candidatesTokenCount": 2}},
    ],
    "gemini in snake case": [
        {
            "candidates": [
                {
                    "content": {"parts": [{"text": "Hm", "thought": True}, {"text": "Good day"}]},
                    "logprobs_result": {"chosen_candidates": SNAKE},
                }
            ],
            "usage_metadata": {"candidates_token_count": 2, "thoughts_token_count": None},
        }
    ],
    "sglang": [sglang([GOOD, DAY], 2, {"type": "length"}, prompt=PROMPT[:1])],
    "sglang cumulative stream": [sglang([GOOD], 1, None), sglang([GOOD, DAY], 2, "stop")],
    "sglang incremental stream": [sglang([GOOD], 1, None), sglang([DAY], 2, "stop")],
    "tgi": [
        {"generated_text": "Good day", "details": {"generated_tokens": 2, "tokens": tgi(GOOD, DAY)}}
    ],
    "tgi stream": [
        {"token": tgi(GOOD)[0], "generated_text": None, "details": None},
        {"token": tgi(DAY)[0], "generated_text": "Good day", "details": {"generated_tokens": 2}},
    ],
    "llama.cpp": [
        {"content": "Good day", "stop": True, "tokens_predicted": 2}
        | {"completion_probabilities": entries(GOOD, DAY)}
    ],
    "ollama": [
        {"response": "Good day", "done": True, "eval_count": 2, "logprobs": entries(GOOD, DAY)}
    ],
}
PROMPTS = {
    "echo": [completion(*PROMPT, NEXT) | usage(3, 1)],
    "fireworks writes 0.0 first": [completion(("The", 0.0), *PROMPT[1:], NEXT) | usage(3, 1)],
    "fireworks chat": [chat("The sea rose!", ("The", 0.0), *PROMPT[1:], NEXT) | usage(3, 1)],
    "llama-cpp-python counts a start token": [completion(*PROMPT, NEXT) | usage(4, 1)],
    "vllm stream": [
        completion(*PROMPT, finish=None, stop_reason=None),
        completion(NEXT, stop_reason=None),
        {"id": "a", "choices": [], **usage(3, 1)},
    ],
    "vllm stream with ids": [completion(*PROMPT, NEXT, text="!", prompt_token_ids=[1, 2, 3])],
    "vllm prompt_logprobs": [
        completion(NEXT, prompt_token_ids=[1, 2, 3], prompt_logprobs=[None, *BY_ID]) | usage(3, 1)
    ],
    "together": [
        completion(NEXT)
        | usage(3, 1)
        | {"prompt": [{"text": "The sea rose", "logprobs": arrays(*PROMPT)}]}
    ],
    "tgi": [{"generated_text": "!", "details": {"prefill": tgi(*PROMPT), "tokens": tgi(NEXT)}}],
    "sglang": [sglang([NEXT], 1, "stop", prompt=PROMPT)],
}
TOOL_CALL = {"message": {"content": "", "tool_calls": [{}]}, "done": True, "eval_count": 20}


def totals(responses, **options):
    reading = score(responses, **options)
    return reading.part, reading.tally.total_nats, reading.tally.tokens
