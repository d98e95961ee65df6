"""`pg.score` beside lm-evaluation-harness, on many short records and on one long text."""

import math
import re
from collections.abc import Callable
from itertools import cycle, islice
from typing import Any

import perplexity_guide as pg
from experiments import book
from perplexity_guide.backends.causal_model import CausalModel
from scripts.evidence.bench.measure import in_new_process, peak_megabytes, timed
from scripts.evidence.store import save

MODEL = "EleutherAI/pythia-14m"
RECORDS = 2000
CHARACTERS = 60_000  # of the long text
WINDOW = 2048
BATCH_SIZES = {"texts": (1, 4, 16, 64), "completions": (1, 4, 16, 64), "long text": (1, 2)}
Records = list[dict[str, str]]


def workload(name: str, scale: float) -> Records:
    """Sentences of Moby-Dick of 5 to 20 words, whole or cut in half; or the start of the book."""
    text = book.text("train")
    if name == "long text":
        return [{"text": text[: int(scale * CHARACTERS)]}]
    sentences = (sentence.split() for sentence in re.split(r"(?<=[.!?])\s+", text))
    short = cycle(words for words in sentences if 5 <= len(words) <= 20)
    chosen = list(islice(short, int(scale * RECORDS)))
    if name == "texts":
        return [{"text": " ".join(words)} for words in chosen]
    halves = ((words[: len(words) // 2], words[len(words) // 2 :]) for words in chosen)
    return [{"prompt": " ".join(a), "completion": " " + " ".join(b)} for a, b in halves]


def our_total(name: str, records: Records, model: CausalModel) -> pg.Tally:
    """As the harness does: no start token before a prompt, and windows that do not overlap."""
    window = min(WINDOW, model.context or WINDOW)
    return pg.score(
        records, model, window=window, stride=window - 1, bos=name != "completions"
    ).total


def harness_scorer(name: str, model: CausalModel, batch_size: int) -> Callable[[Records], float]:
    """A function that gives the harness's negative log-likelihood of some records."""
    from lm_eval.api.instance import Instance
    from lm_eval.models.huggingface import HFLM

    harness = HFLM(model.network, tokenizer=model.tokenizer, batch_size=batch_size)

    def total(records: Records) -> float:
        if name == "long text":
            request = Instance("loglikelihood_rolling", {}, (records[0]["text"],), 0)
            return -float(harness.loglikelihood_rolling([request], disable_tqdm=True)[0])
        pairs = [(r.get("prompt", ""), r.get("completion") or r["text"]) for r in records]
        requests = [Instance("loglikelihood", {}, pair, 0) for pair in pairs]
        return -float(sum(row[0] for row in harness.loglikelihood(requests, disable_tqdm=True)))

    return total


def measure(scale: float = 1) -> dict[str, Any]:
    """Each contender runs in a new process, so that its peak memory is its own."""
    sizes = in_new_process(_best_batch_sizes, scale)
    found: dict[str, Any] = {}
    for name, batch_size in sizes.items():
        ours = in_new_process(_ours, name, scale)
        theirs = in_new_process(_theirs, name, scale, batch_size)
        # On the long text, the harness fills its last window with earlier context.
        tolerance = 1e-2 if name == "long text" else 1e-4
        if not math.isclose(ours["total_nats"], theirs["total_nats"], rel_tol=tolerance):
            raise ValueError(f"the totals disagree, so the times mean nothing: {ours}, {theirs}")
        found[name] = {
            "ours": ours,
            "harness": theirs,
            "speed_ratio": theirs["seconds"] / ours["seconds"],
            "memory_ratio": ours["peak_megabytes"] / theirs["peak_megabytes"],
        }
        if name != "texts":
            larger = in_new_process(_ours, name, 10 * scale)["peak_megabytes"]
            found[name]["growth_ratio"] = larger / ours["peak_megabytes"]
    return found


def _best_batch_sizes(scale: float) -> dict[str, int]:
    """The harness's fastest batch size on a quarter of each workload."""
    model, best = _loaded(), {}
    for name, sizes in BATCH_SIZES.items():
        records = workload(name, scale / 4)
        seconds = {size: timed(harness_scorer(name, model, size), records)[1] for size in sizes}
        best[name] = min(seconds, key=seconds.__getitem__)
    return best


def _ours(name: str, scale: float) -> dict[str, float]:
    model, records = _loaded(), workload(name, scale)
    total, seconds = timed(our_total, name, records, model)
    sizes = {"records": len(records), "tokens": total.tokens, "total_nats": total.total_nats}
    return {**sizes, "seconds": seconds, "peak_megabytes": peak_megabytes()}


def _theirs(name: str, scale: float, batch_size: int) -> dict[str, float]:
    nats, seconds = timed(harness_scorer(name, _loaded(), batch_size), workload(name, scale))
    return {
        "batch_size": batch_size,
        "total_nats": nats,
        "seconds": seconds,
        "peak_megabytes": peak_megabytes(),
    }


def _loaded() -> CausalModel:
    model = CausalModel(MODEL, device="cpu")
    pg.score(["Loading is not timed."], model)
    return model


def main(quick: bool = False) -> None:
    found = measure(0.05 if quick else 1)
    print("Beside lm-evaluation-harness (targets: speed 1.3, memory under 1, growth under 1.1)")
    for name, row in found.items():
        ratios = ", ".join(f"{key} {value:.2f}" for key, value in row.items() if "ratio" in key)
        print(f"  {name}: {ratios}; the harness's batch size {row['harness']['batch_size']}")
    if not quick:
        save("harness_bench", found, "python -m scripts.evidence.bench.harness", [MODEL])


if __name__ == "__main__":
    main()
