"""Record what KenLM gives on the six-sentence corpus and on the book, beside our Kneser-Ney.

KenLM is not a dependency. Build its programs `lmplz` and `query`, and name their folder.
"""

import argparse
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from experiments import book, small_corpus
from perplexity_guide.ngram import KneserNey, NgramModel
from perplexity_guide.teaching.ngram import Sentences
from scripts.evidence.store import save

SLOW = True
TEST = [line.split() for line in ("they like tea", "we sell cold ice cream")]
DISCOUNTS = (0.75, 0.8, 0.85, 0.9, 0.95)


def run(programs: Path, train: Sentences, test: Sentences, *options: str) -> dict[str, Any]:
    """Train with `lmplz`, and score with `query`."""

    def call(*command: str | Path, sentences: Sentences) -> subprocess.CompletedProcess[str]:
        text = "".join(" ".join(sentence) + "\n" for sentence in sentences)
        return subprocess.run(
            command, input=text, capture_output=True, encoding="utf-8", check=True
        )

    with TemporaryDirectory() as folder:
        arpa = Path(folder, "model.arpa")
        files = ("-S", "100M", "-T", folder, "--arpa", str(arpa))
        log = call(programs / "lmplz", *files, *options, sentences=train).stderr
        output = call(programs / "query", arpa, sentences=test).stdout
    discounts = re.findall(r"(?m)^\d+ \d+ D1=(\S+) D2=(\S+) D3\+=(\S+)", log)
    summary = dict(re.findall(r"(?m)^([\w ]+):\t(\S+)$", output))
    return {
        "discounts": [list(map(float, order)) for order in discounts],
        "log10_probs": list(map(float, re.findall(r"=\d+ \d+ (\S+)\t", output))),
        "summary": {name: float(value) for name, value in summary.items()},
    }


def single_discount() -> dict[str, float]:
    """Our trigram with KenLM's vocabulary (every training word), tuned on the validation set."""
    counted = NgramModel(book.sentences("train"), 3)
    models = {d: counted.variant(smoothing=KneserNey(d)) for d in DISCOUNTS}
    best = min(DISCOUNTS, key=lambda d: models[d].perplexity(book.sentences("validation")))
    return {"discount": best, "perplexity": models[best].perplexity(book.sentences("test"))}


def main(command: str, arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog=command, description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder that holds lmplz and query")
    programs = parser.parse_args(arguments).programs.resolve()
    fallback = ("--discount_fallback", "0.75")  # for an order with too few n-grams to estimate any
    small = [run(programs, small_corpus.train, TEST, "-o", f"{n}", *fallback) for n in (2, 3, 4)]
    large = run(programs, book.sentences("train"), book.sentences("test"), "-o", "3")
    del large["log10_probs"]
    result = {"test": TEST, "small": small, "book": large, "single_discount": single_discount()}
    save("smoothing", result, f"{command} FOLDER", [])
