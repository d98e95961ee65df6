"""Split a text into documents. Each is scored with no context from the others."""

import io
import warnings

from perplexity_guide.scoring.record_files import MODES, RecordFile
from perplexity_guide.scoring.records import Keys


def split_documents(text: str, mode: str = "whole") -> list[str]:
    r"""The whole text, each line, or the `text` of each record. Blank documents are dropped.

    >>> split_documents("one\n\ntwo\n")
    ['one\n\ntwo\n']
    >>> split_documents("one\n\ntwo\n", "lines")
    ['one', 'two']
    >>> split_documents('{"id": 7, "text": "one\\ntwo"}\n', "jsonl")
    ['one\ntwo']
    """
    if mode not in MODES:
        raise ValueError(f"documents must be one of {', '.join(MODES)}, not {mode!r}")
    if mode in ("whole", "lines"):
        pieces = [text] if mode == "whole" else text.split("\n")  # splitlines cuts at more
    else:
        file = RecordFile(io.BytesIO(text.encode()), "the text", mode, Keys(text="text"))
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", 'the key "text" has no effect')  # no one named it
            pieces = [record.text for record in file]
    documents = [piece for piece in pieces if piece.strip()]
    if not documents:
        raise ValueError("there is nothing to score: every document is blank")
    return documents
