"""What the tutorial's PyTorch program prints, and the values that its figures draw."""

from typing import Any

from scripts.evidence.record.shared.regions import run_listing

MODELS = ["distilbert/distilgpt2"]

# A true sentence and a false one of as many tokens, and a text that says nothing.
BLIND_SPOTS = ["A spider has eight legs.", "A spider has two legs.", " ".join(["cat"] * 40)]


def record() -> dict[str, Any]:
    printed, program = run_listing("six_steps")

    def words(ids: list[int]) -> list[str]:
        return [program.tokenizer.decode(i) for i in ids]

    def perplexity(text: str) -> float:
        return float(program.perplexity(program.score_text(text, program.WINDOW, program.STRIDE)))

    ids, mask = program.pad(program.rows, "right")
    unmasked = -program.target_logprobs(program.model(ids, attention_mask=mask).logits, ids)
    return {
        "printed": printed,
        "tokens": words(program.ids[0, 1:]),
        "logprobs": program.logprobs[0].tolist(),
        "rows": [words(row[1:]) for row in program.rows],
        "pads_scored": program.perplexity(unmasked.flatten()),
        "passage": perplexity(program.TEXT),
        "blind_spots": [{"text": text, "perplexity": perplexity(text)} for text in BLIND_SPOTS],
    }
