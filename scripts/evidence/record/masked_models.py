"""What the masked-model program prints, and the values that its page draws and quotes."""

from typing import Any

from scripts.evidence.record.shared.regions import run_listing

MODELS = ["google-bert/bert-base-cased"]
SENTENCE = "The cat sat on the mat."


def record() -> dict[str, Any]:
    printed, program = run_listing("pseudo_perplexity")
    return {
        "printed": printed,
        "tokens": program.tokenizer.tokenize(SENTENCE),
        "logprobs": program.pseudo_logprobs(SENTENCE).tolist(),
        "harpsichord": {"usual": program.usual.tolist(), "stricter": program.stricter.tolist()},
    }
