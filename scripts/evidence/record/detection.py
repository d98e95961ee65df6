"""Human writing and GPT-2's samples, both scored by GPT-2.

A human passage is a prompt of 10 words and a completion of 45, and only the completion is scored.
The samples continue the novel's prompts for 56 tokens, with no top-k or top-p cut and no end
token. The detector's threshold is the geometric mean of two median perplexities: that of the
novel, and that of the samples at temperature 0.8.
"""

from typing import Any

import torch

from experiments import book
from scripts.evidence.record.shared import corpora
from scripts.evidence.record.shared.tallies import load, scored

MODELS = ["openai-community/gpt2"]
SLOW = True
PROMPT_WORDS, WORDS, SAMPLED_TOKENS = 10, 45, 56
TEMPERATURES = (0.6, 0.8, 1.0)
Pair = dict[str, str]


def human() -> dict[str, list[Pair]]:
    sources = {
        "novel": (book.text("test"), 20),
        "speech": (corpora.address(2021), 20),
        "licence": (corpora.licence(), 10),
    }
    return {
        name: [split(passage) for passage in corpora.passages(text, count, PROMPT_WORDS + WORDS)]
        for name, (text, count) in sources.items()
    }


def split(passage: str) -> Pair:
    words = passage.split()
    prompt = " ".join(words[:PROMPT_WORDS])
    return {"prompt": prompt, "completion": passage.removeprefix(prompt)}


def sample(prompts: list[str], temperature: float) -> list[Pair]:
    model = load(MODELS[0])
    tokenizer, network = model.tokenizer, model.network
    rows = [[model.start_id, *tokenizer.encode(prompt)] for prompt in prompts]
    width = max(map(len, rows))
    ids = torch.tensor([[model.start_id] * (width - len(row)) + row for row in rows])
    mask = torch.tensor([[0] * (width - len(row)) + [1] * len(row) for row in rows])
    torch.manual_seed(0)
    generated = network.generate(
        ids,
        attention_mask=mask,
        do_sample=True,
        temperature=temperature,
        top_k=0,
        min_new_tokens=SAMPLED_TOKENS,
        max_new_tokens=SAMPLED_TOKENS,
        pad_token_id=model.start_id,
    )
    completions = tokenizer.batch_decode(generated[:, width:], clean_up_tokenization_spaces=False)
    return [{"prompt": p, "completion": c} for p, c in zip(prompts, completions, strict=True)]


def record() -> dict[str, Any]:
    written = human()
    prompts = [pair["prompt"] for pair in written["novel"]]
    samples = {str(temperature): sample(prompts, temperature) for temperature in TEMPERATURES}
    return {
        "human": {name: scored(pairs, MODELS[0]) for name, pairs in written.items()},
        "sampled": {name: scored(pairs, MODELS[0]) for name, pairs in samples.items()},
        "samples": {name: [p["completion"] for p in pairs] for name, pairs in samples.items()},
    }
