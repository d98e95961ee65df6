"""`diverge` beside `llama-perplexity --kl-divergence`, on the same GGUF files and tokens.

It needs llama.cpp's programs on the PATH, as conda-forge's package llama.cpp installs them.
That build unpacks the weights and multiplies in float32 with BLAS, as Transformers does. A build
without BLAS quantizes the activations too, and will not agree as closely.
"""

import re
import subprocess
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from experiments import book
from perplexity_guide.backends.causal_model import CausalModel
from perplexity_guide.core.windows import Window
from perplexity_guide.scoring.planning import Document, Settings
from perplexity_guide.scoring.records import Record
from perplexity_guide.scoring.scorer import Scorer
from scripts.evidence.gguf_export import save_gguf

MODEL = "HuggingFaceTB/SmolLM2-135M"
MODELS = [MODEL]
SLOW = True
FORMATS = ("Q8_0", "Q4_0")
CHUNKS, CHUNK = 2, 512  # llama-perplexity's default length
ORIGINAL, TEXT, LOGITS = "F32.gguf", "text.txt", "logits.kld"
PRINTED = {
    "mean_kl_nats": r"Mean +KLD: +(\S+)",
    "p99_kl_nats": r"99\.0% +KLD: +(\S+)",
    "same_top_token": r"Same top p: +(\S+)",
    "perplexity_ratio": r"Mean PPL\(Q\)/PPL\(base\) *: +(\S+)",
}


def record() -> dict[str, Any]:
    with TemporaryDirectory() as folder, chdir(folder):
        return _compare()


def _compare() -> dict[str, Any]:
    model, text = CausalModel(MODEL, device="cpu"), book.text("test")[: 6 * CHUNKS * CHUNK]
    save_gguf(model.network, model.tokenizer, Path(ORIGINAL))
    Path(TEXT).write_text(text, "utf-8")
    perplexity = re.search(r"Final estimate: PPL = (\S+)", _perplexity(ORIGINAL))
    assert perplexity
    documents = _same_chunks(model, text)
    settings = Settings(CHUNK, CHUNK, bos=False)
    formats = {}
    for name in FORMATS:
        file = f"{name}.gguf"
        _run("llama-quantize", ORIGINAL, file, name)
        ours = Scorer(model, settings).diverge(documents, CausalModel(file, device="cpu"))
        formats[name] = {
            "megabytes": round(Path(file).stat().st_size / 1e6),
            "ours": {key: getattr(ours, key) for key in PRINTED},
            "llama.cpp": _their_divergence(file),
        }
    return {
        "llama.cpp": re.findall(r"version: .*\((\w+)\)", _run("llama-perplexity", "--version"))[0],
        "chunks": CHUNKS,
        "chunk": CHUNK,
        "tokens": ours.tokens,
        "perplexity": {"ours": ours.report.total.perplexity, "llama.cpp": float(perplexity[1])},
        "formats": formats,
    }


def _same_chunks(model: CausalModel, text: str) -> list[Document]:
    """The chunks that llama.cpp read. It scores the predictions made in the second half of each."""
    # Its file opens with eight letters and three numbers, and then lists the tokens.
    ids = np.fromfile(LOGITS, "<i4", count=CHUNKS * CHUNK, offset=20)
    assert ids.tolist() == model.tokenize(text).ids[: len(ids)].tolist()
    first = CHUNK // 2 + 1
    return [
        Document(Record(number), chunk, [range(first, CHUNK)], [Window(0, CHUNK, first)])
        for number, chunk in enumerate(ids.reshape(CHUNKS, CHUNK), start=1)
    ]


def _their_divergence(file: str) -> dict[str, float]:
    printed = _perplexity(file, "--kl-divergence")
    found = {key: float(re.findall(pattern, printed)[-1]) for key, pattern in PRINTED.items()}
    return found | {"same_top_token": round(found["same_top_token"] / 100, 5)}


def _perplexity(file: str, *flags: str) -> str:
    sizes = ["--ctx-size", str(CHUNK), "--chunks", str(CHUNKS), "--threads", "1"]
    files = ["--model", file, "--file", TEXT, "--kl-divergence-base", LOGITS]
    return _run("llama-perplexity", *files, *sizes, *flags)


def _run(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise RuntimeError(f"{' '.join(command)} failed:\n{done.stderr[-2000:]}")
    return done.stdout + done.stderr
