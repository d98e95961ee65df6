"""Each tool's way of turning WikiText into windows of tokens, re-implemented from its source."""

from dataclasses import replace

import numpy as np

from perplexity_guide import Window
from perplexity_guide.scoring.planning import Document


def guide_text(raw: str) -> str:
    """The Transformers guide's text: the data set's rows, joined by two newlines."""
    return "\n\n".join(f"{line}\n" if line.strip() else "" for line in _lines(raw))


def paragraphs(raw: str) -> list[str]:
    """The data set's rows that are not blank, each with its newline."""
    return [f"{line}\n" for line in _lines(raw) if line.strip()]


def articles(raw: str) -> list[str]:
    """The documents of lm-evaluation-harness: each first-level heading starts a new one."""
    pages: list[list[str]] = [[]]
    for line in raw.split("\n"):
        title = line.strip()
        if title.startswith("= ") and title.endswith(" =") and not title.startswith("= ="):
            pages.append([])
        pages[-1].append(line)
    return [page for page in map("\n".join, pages) if page.strip()]


def rolling(document: Document, size: int) -> Document:
    """The harness scores `size` new tokens a window, and fills the last with earlier context.

    Its start token opens the first window alone. A window's last token is a target but never an
    input, so a window holds `size + 1`.
    """
    ids = np.concatenate([document.prefix, document.ids]).astype(np.int32)
    windows = []
    for first_target in range(1, len(ids), size):
        stop = min(first_target + size, len(ids))
        windows.append(Window(max(0, stop - size - 1), stop, first_target))
    return replace(document, ids=ids, prefix=[], targets=[range(1, len(ids))], windows=windows)


def chunks(document: Document, size: int, context: int) -> Document:
    """llama.cpp's disjoint chunks, scored after `context` tokens. An unfilled one is dropped."""
    starts = range(0, len(document.ids) - size + 1, size)
    return replace(document, windows=[Window(at, at + size, at + context) for at in starts])


def truncated(document: Document) -> Document:
    """The first window alone."""
    return replace(document, windows=document.windows[:1])


def _lines(raw: str) -> list[str]:
    return raw.removesuffix("\n").split("\n")
