"""The same examples under larger models: the perplexity and bits per byte of each first text."""

from typing import Any

from perplexity_guide.backends.causal_model import CausalModel
from perplexity_guide.scoring import score
from scripts.evidence.record.your_text import EXAMPLES

MODELS = ["EleutherAI/pythia-14m", "EleutherAI/pythia-70m", "openai-community/gpt2"]


def record() -> dict[str, Any]:
    return {name: results(CausalModel(name, device="cpu", dtype="float64")) for name in MODELS}


def results(model: CausalModel) -> dict[str, Any]:
    report = score([texts[0] for texts in EXAMPLES.values()], model)
    return {
        "parameters": model.network.num_parameters(),
        "examples": {
            name: {"perplexity": tally.perplexity, "bits_per_byte": tally.bits_per_byte}
            for name, tally in zip(EXAMPLES, report.documents, strict=True)
        },
    }
