"""One text under many models, and Pythia's loss by size."""

from functools import cache
from statistics import fmean

import numpy as np

from experiments.estimates import Estimate, percentiles, tallies, total
from perplexity_guide.reports.bootstrap import resampled_losses
from recordings import recording

RUN = recording("ladder")
NAMES = {
    **{f"EleutherAI/pythia-{size}m": f"Pythia-{size}M" for size in (14, 31, 70, 160, 410)},
    "openai-community/gpt2": "GPT-2 small",
    "openai-community/gpt2-medium": "GPT-2 medium",
    "HuggingFaceTB/SmolLM2-135M": "SmolLM2-135M",
}
NEURAL = {NAMES[name]: tallies(run["documents"]) for name, run in RUN["models"].items()}
KNESER_NEY = tallies(RUN["kneser_ney"])
OTHER_TEXTS = {name: tallies(documents) for name, documents in RUN["other_texts"].items()}

PYTHIA_SIZES = {
    NAMES[name]: run["parameters"] - run["embedding"]
    for name, run in RUN["models"].items()
    if "pythia" in name
}
"""The number of non-embedding parameters."""
KAPLAN_EXPONENT, KAPLAN_SCALE = 0.076, 8.8e13


def compressed(compressor: str) -> list[float]:
    """A compressor's bits per byte in each of its runs."""
    test_bytes = total(KNESER_NEY).bytes
    assert test_bytes
    return [8 * size / test_bytes for size in RUN["compressed_bytes"][compressor]]


def bits_per_byte() -> dict[str, float]:
    """Every model's result on the test set, from the worst to the best."""
    results = {
        "uniform bytes": 8.0,
        **{name: fmean(compressed(name)) for name in RUN["compressed_bytes"]},
        "Kneser-Ney": total(KNESER_NEY).bits_per_byte,
        **{name: total(documents).bits_per_byte for name, documents in NEURAL.items()},
    }
    return dict(sorted(results.items(), key=lambda result: -result[1]))


def loss(model: str) -> float:
    return total(NEURAL[model]).nats_per_token


def kaplan_loss(parameters: float) -> float:
    """The published law for WebText2, in nats per token."""
    return float((KAPLAN_SCALE / parameters) ** KAPLAN_EXPONENT)


@cache
def exponent(models: tuple[str, ...] = tuple(PYTHIA_SIZES)) -> Estimate:
    """Minus the least-squares slope on log axes. Every model gets the same resamples."""
    sizes = np.log([PYTHIA_SIZES[model] for model in models])
    losses = np.log([loss(model) for model in models])
    resampled = np.log([resampled_losses(NEURAL[model]) for model in models])
    return percentiles(-np.polyfit(sizes, losses, 1)[0], -np.polyfit(sizes, resampled, 1)[0])


def fitted_loss(parameters: float, models: tuple[str, ...] = tuple(PYTHIA_SIZES)) -> float:
    """The loss at this size, by the power law that fits these models."""
    sizes = np.log([PYTHIA_SIZES[model] for model in models])
    line = np.polyfit(sizes, np.log([loss(model) for model in models]), 1)
    return float(np.exp(np.polyval(line, np.log(parameters))))
