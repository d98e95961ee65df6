"""A base model and its chat-tuned version, on plain prose and on answers to questions.

The prose is the first 12 paragraphs of 40 to 80 words in Moby-Dick's test chapters. The questions
and answers were written for this experiment.
"""

from itertools import groupby
from typing import Any

import perplexity_guide as pg
from experiments import book
from perplexity_guide.backends.causal_model import CausalModel
from perplexity_guide.reports.bootstrap import paired_interval
from scripts.evidence.record.shared.regions import run_listing

BASE, TUNED = "HuggingFaceTB/SmolLM2-135M", "HuggingFaceTB/SmolLM2-135M-Instruct"
MODELS = [BASE, TUNED, "google-t5/t5-small"]
ANSWERS = {
    "Why is the sea salty?": (
        "Rivers carry dissolved minerals into it, and only the water evaporates."
    ),
    "How do I boil an egg?": "Lower it into boiling water, wait seven minutes, then cool it.",
    "What is a prime number?": "It is a whole number above 1 that only 1 and itself divide.",
    "Why do leaves turn yellow?": "The green pigment breaks down, and the yellow ones remain.",
    "What does a compiler do?": (
        "It translates source code into instructions that a machine can run."
    ),
    "How can I sleep better?": "Go to bed at the same time each night, and keep the room dark.",
    "What is inflation?": "It is a general rise in prices, so that money buys less over time.",
    "Why does ice float?": "Water expands as it freezes, so ice is less dense than the liquid.",
    "How do I fix a flat tyre?": "Take out the tube, find the hole, patch it and pump it up again.",
    "What is a verb?": "It is a word that names an action or a state, such as run or seem.",
    "Why do we have seasons?": "The Earth's axis is tilted, so sunlight varies through the year.",
    "What is a lighthouse for?": "It warns ships of rocks and helps them to find the harbour.",
}


def record() -> dict[str, Any]:
    printed, listing = run_listing("chat_models")
    base, tuned = CausalModel(BASE, device="cpu"), CausalModel(TUNED, device="cpu")
    base.tokenizer.chat_template = tuned.tokenizer.chat_template  # they share their tokens
    paragraphs = [p for p in book.text("test").split("\n") if 40 <= len(p.split()) <= 80][:12]
    data: dict[str, list[Any]] = {
        "prose": paragraphs,
        "plain": [
            {"prompt": f"Question: {question}\nAnswer:", "completion": f" {answer}"}
            for question, answer in ANSWERS.items()
        ],
        "chat": [{"messages": chat(*pair)} for pair in ANSWERS.items()],
    }
    rendered = tuned.tokenizer.apply_chat_template(listing.messages, tokenize=False)
    ids = tuned.tokenizer.encode(rendered, add_special_tokens=False)
    scored = {t.position: t.bits for t in pg.score_tokens([{"messages": listing.messages}], tuned)}
    comparisons = {
        name: comparison(pg.score(records, base).documents, pg.score(records, tuned).documents)
        for name, records in data.items()
    }
    comparisons["chat_without_end"] = comparison(
        without_end_of_turn(data["chat"], base), without_end_of_turn(data["chat"], tuned)
    )
    return {
        "listing": printed,
        "tokens": [
            {"text": tuned.tokenizer.decode(token), "bits": scored.get(position)}
            for position, token in enumerate(ids)
        ],
        "whole_chat_perplexity": pg.Tally.from_logprobs(tuned.logprobs([ids], [1])[0]).perplexity,
        "comparisons": comparisons,
    }


def chat(question: str, answer: str) -> list[dict[str, str]]:
    return [{"role": "user", "content": question}, {"role": "assistant", "content": answer}]


def without_end_of_turn(chats: list[Any], model: CausalModel) -> list[pg.Tally]:
    """Each answer's tally, leaving out its last scored token, which ends the turn."""
    answers = groupby(pg.score_tokens(chats, model), key=lambda token: token.document)
    return [pg.Tally.from_logprobs([t.logprob for t in tokens][:-1]) for _, tokens in answers]


def comparison(base: list[pg.Tally], tuned: list[pg.Tally]) -> dict[str, Any]:
    before, after = sum(base, pg.Tally()), sum(tuned, pg.Tally())
    return {
        "documents": len(base),
        "tokens": before.tokens,
        "base": before.perplexity,
        "tuned": after.perplexity,
        "ratio": after.perplexity / before.perplexity,
        "interval": list(paired_interval(base, tuned)),
    }
