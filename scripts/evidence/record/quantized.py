"""distilgpt2 against copies of itself with 8-bit and 4-bit weights, on the openings of chapters."""

from typing import Any

import torch

from experiments import book
from listings.quantize import disagreement, quantized
from perplexity_guide.backends.causal_model import CausalModel
from perplexity_guide.cli.compare import describe
from perplexity_guide.reports.comparison import compare
from perplexity_guide.reports.report import Report
from perplexity_guide.scoring import score

MODELS = ["distilbert/distilgpt2"]
DOCUMENTS, WORDS = 40, 40
BITS = (8, 4)


def record() -> dict[str, Any]:
    texts = [" ".join(text.split()[:WORDS]) for text in book.chapters("train")[:DOCUMENTS]]
    model = CausalModel(MODELS[0], device="cpu")
    original, states = _run(model, model.network, texts)
    result: dict[str, Any] = {
        "words": WORDS,
        "tokens": [document.tokens for document in original.documents],
        "original": {"nats": _nats(original)},
    }
    network = model.network
    for bits in BITS:
        report, other = _run(model, quantized(network, bits), texts)
        # The output layer is not quantized, so one serves both models.
        with torch.inference_mode():
            pairs = zip(states.split(32), other.split(32), strict=True)
            found = [disagreement(network.lm_head(a), network.lm_head(b)) for a, b in pairs]
        kl, same = (torch.cat(column).double() for column in zip(*found, strict=True))
        result[f"{bits}-bit"] = {
            "nats": _nats(report),
            "kl": kl.mean().item(),
            "kl_99": kl.quantile(0.99).item(),
            "agreement": same.mean().item(),
            "printed": describe(compare(original, report), (MODELS[0], f"{bits}-bit")),
        }
    return result


def _run(model: CausalModel, network: Any, texts: list[str]) -> tuple[Report, Any]:
    """Score the texts, and keep what the output layer read for each scored token."""
    model.network, states = network, []
    hook = network.lm_head.register_forward_pre_hook(lambda _, read: states.append(read[0][0]))
    report = score(texts, model, mode="lines")
    hook.remove()
    return report, torch.cat(states)


def _nats(report: Report) -> list[float]:
    return [round(document.total_nats, 4) for document in report.documents]
