"""Measure speed and memory beside peers, print the figures and record them for the site.

It takes about a quarter of an hour on two cores. Run it on a machine that is doing nothing else.
"""

import argparse
import os
import platform
import re
from importlib.metadata import version
from pathlib import Path
from typing import Any

import torch

from experiments import book
from scripts.evidence.bench import harness, logits, scoring
from scripts.evidence.store import save

MODEL = "openai-community/gpt2"
SHAPE = (4, 1024, 50257)
CHARACTERS = 12_000  # of Moby-Dick: five windows


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.evidence.bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="small sizes, and record nothing")
    quick = parser.parse_args().quick
    novel = "\n\n".join(map(book.text, book.SPLITS))
    result: dict[str, Any] = {"machine": machine()}
    print(result["machine"])

    found = result["logits"] = logits.measure((1, 256, SHAPE[2]) if quick else SHAPE, rounds=7)
    show(f"Logits of shape {found['shape']}", found)
    print(f"  {found['memory_ratio']:.3f} of the leaner peer's extra memory (target: under 0.1)")
    print(f"  {found['speed_ratio']:.2f} times as fast as the faster peer (target: 3)")

    text = novel[: 6000 if quick else CHARACTERS]
    found = result["score"] = scoring.speed(MODEL, text, rounds=1 if quick else 3)
    show(f"{MODEL} on {found['tokens']:,} tokens at stride {found['stride']}", found)
    print(f"  {found['speed_ratio']:.2f} times as fast as the plain loop (target: 1.25)")

    texts = (novel[:100], novel[:60_000]) if quick else (text, novel)
    found = result["memory"] = scoring.memory(MODEL, *texts)
    print(f"Memory: a peak of {found['scoring']['peak_megabytes']:,.0f} MB in scoring")
    for row in found["tokenizing"]:
        ours, whole = row["extra_megabytes"], row["extra_megabytes_all_at_once"]
        print(
            f"  tokenizing {row['bytes']:,} bytes: {ours:,.0f} MB more ({whole:,.0f} in one call)"
        )
    if not quick:
        save("bench", result, parser.prog, [MODEL])
    harness.main(quick)


def show(title: str, found: dict[str, Any]) -> None:
    print(title)
    for name, row in found["contenders"].items():
        memory = f"{row['extra_megabytes']:7,.0f} MB more" if "extra_megabytes" in row else ""
        print(f"  {name:<16}{row['seconds']:8.3f} s  perplexity {row['perplexity']:.6g}{memory}")


def machine() -> dict[str, Any]:
    details = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.+)", details.read_text() if details.exists() else "")
    return {
        "processor": name[1] if name else platform.processor(),
        "cores": os.cpu_count(),
        "threads": torch.get_num_threads(),
        "system": platform.system(),
        "torchmetrics": version("torchmetrics"),
    }


if __name__ == "__main__":
    main()
