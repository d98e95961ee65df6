"""The tables of background/n-grams.md."""

from collections.abc import Callable
from html import escape
from itertools import islice

from experiments import book, sampling, words
from perplexity_guide.teaching.ngram import END, START, NgramModel, Sentences

SHORTEST, LONGEST = 8, 14  # words in a sampled sentence that the page shows
SET_NAMES = {"train": "Training", "validation": "Validation", "test": "Test"}


def count_table(
    model: NgramModel, shown: Callable[[str], str] = escape
) -> tuple[list[str], list[list[str]]]:
    """The header and rows of the small corpus's bigram counts, with those above 0 in bold."""
    known = ["the", "cat", "dog", "sat", "ran"]
    rows = []
    for context in [START, *known]:
        counts = [model.counts[context, token] for token in [*known, END]]
        rows.append([shown(context), *(f"**{count}**" if count else "0" for count in counts)])
    return ["After", *map(shown, [*known, END])], rows


def add_k_rows(model: NgramModel, *texts: Sentences) -> list[list[str]]:
    """The perplexity of each text at several values of k."""
    rows = []
    for k in (0, 0.01, 0.1, 1, 10):
        scores = [model.variant(k=k).perplexity(text) for text in texts]
        rows.append([f"{k}", *(f"{score:.2f}".replace("inf", "∞") for score in scores)])
    return rows


def split_rows() -> list[list[str]]:
    rows = []
    for split in book.SPLITS:
        length = sum(len(sentence) for sentence in book.sentences(split))
        rows.append([SET_NAMES[split], f"{len(book.chapters(split))}", f"{length:,}"])
    return rows


def result_rows() -> list[list[str]]:
    """Test perplexities and the tuned hyperparameters, with a column for each order."""
    results = [words.result(order) for order in words.ORDERS]
    return [
        ["Add-one", *(f"{result.add_one:,.0f}" for result in results)],
        ["Add-k", *(f"{result.add_k:,.0f}" for result in results)],
        ["*with* $k$", *(f"{result.k:g}" for result in results)],
        ["Interpolation", *(f"{result.interpolated:,.0f}" for result in results)],
        [r"*with* $\lambda$", *(f"{result.weight:g}" for result in results)],
    ]


def sample_rows() -> list[list[str]]:
    """The first two samples of a readable length at each order."""
    rows = []
    for order in words.ORDERS:
        samples = sampling.sentences(book.sentences("train"), order)
        readable = (sample for sample in samples if SHORTEST <= len(sample) <= LONGEST)
        rows += [[f"{order}", " ".join(sample)] for sample in islice(readable, 2)]
    return rows
