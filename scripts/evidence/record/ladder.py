"""One text under a compressor, an n-gram model and neural models of rising size.

The text is 20 passages of 80 words from the address to Congress of April 2021, which is later than
the training data of GPT-2 and Pythia. The compressors and the n-gram model are given the addresses
of 2001 to 2020. GPT-2 also scores a licence and a novel, to show how much the text matters.
"""

from typing import Any

import perplexity_guide as pg
from experiments import book
from experiments.compression import COMPRESSORS, byte_tokens
from perplexity_guide.ngram import KneserNey, NgramModel
from scripts.evidence.record.shared import corpora
from scripts.evidence.record.shared.tallies import Totals, load, scored, totals

GPT2 = "openai-community/gpt2"
PYTHIA = [f"EleutherAI/pythia-{size}m" for size in (14, 31, 70, 160, 410)]
MODELS = [*PYTHIA, "HuggingFaceTB/SmolLM2-135M", "openai-community/gpt2-medium", GPT2]
SLOW = True
PASSAGES, WORDS, OTHER_PASSAGES = 20, 80, 8
ORDER, DISCOUNT = 6, 0.75


def training_set() -> list[str]:
    return [corpora.address(year) for year in range(2001, 2021)]


def test_set() -> list[str]:
    return corpora.passages(corpora.address(2021), PASSAGES, WORDS)


def record() -> dict[str, Any]:
    training, test = training_set(), test_set()
    others = {"licence": corpora.licence(), "novel": book.text("test")}
    return {
        "compressed_bytes": {name: compressed_bytes(name) for name in ("xz", "bzip2")},
        "order": ORDER,
        "kneser_ney": kneser_ney(training, test),
        "models": {name: {"documents": scored(test, name), **sizes(name)} for name in MODELS},
        "other_texts": {
            name: scored(corpora.passages(text, OTHER_PASSAGES, WORDS), GPT2)
            for name, text in others.items()
        },
    }


def compressed_bytes(compressor: str) -> list[int]:
    """What the test set adds to a compressed file that already holds the training set.

    One such difference is noisy for bzip2, whose coding tables depend on the whole file. So it is
    taken 8 times, with 0 to 7,000 bytes cut from the start of the training set.
    """
    compress = COMPRESSORS[compressor]
    training, test = (" ".join(texts).encode() for texts in (training_set(), test_set()))
    cuts = (training[start:] for start in range(0, 8000, 1000))
    return [len(compress(cut + test)) - len(compress(cut)) for cut in cuts]


def kneser_ney(training: list[str], test: list[str]) -> list[Totals]:
    """A model of bytes, so nothing is out of vocabulary. As elsewhere, no end token is scored."""
    model = NgramModel(
        map(byte_tokens, training),
        ORDER,
        smoothing=KneserNey(DISCOUNT),
        vocabulary=map(chr, range(256)),
        unknown=False,
    )
    return [
        totals(pg.Tally.from_probs(model.target_probs([byte_tokens(text)])[:-1]).with_text(text))
        for text in test
    ]


def sizes(name: str) -> dict[str, int]:
    """Scaling laws count the parameters outside the input and output embeddings."""
    network = load(name).network
    embeddings = {network.get_input_embeddings().weight, network.get_output_embeddings().weight}
    parameters = sum(weight.numel() for weight in network.parameters())
    return {"parameters": parameters, "embedding": sum(weight.numel() for weight in embeddings)}
