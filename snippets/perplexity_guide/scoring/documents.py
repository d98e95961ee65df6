"""Split a file into records. Each is scored as a document, with no context from the others."""

import hashlib
import io
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from perplexity_guide.files import MEGABYTE, open_binary, reading, source_name
from perplexity_guide.scoring.formats import READERS
from perplexity_guide.scoring.modes import choose_mode
from perplexity_guide.scoring.records import Keys, Record, parse
from perplexity_guide.scoring.totals import BETWEEN_DOCUMENTS

MODES = tuple(READERS)
MAX_PIPED_MEGABYTES = 2000


@dataclass(frozen=True)
class RecordFile:
    """An open file. Iterating reads its records one at a time, from the first."""

    file: IO[bytes]
    source: str
    mode: str
    keys: Keys

    def __iter__(self) -> Iterator[Record]:
        self.file.seek(0)
        values = READERS[self.mode](self.file, self.source, self.keys)
        for number, (place, value) in enumerate(values, start=1):
            yield parse(value, number, self.keys, place)


@contextmanager
def open_records(name: str | Path, mode: str | None, keys: Keys) -> Iterator[RecordFile]:
    """A file's records. With no `mode`, it follows from the file's ending."""
    source = source_name(name)
    with ExitStack() as stack:
        file = stack.enter_context(open_binary(name))
        with reading(source):
            if name == "-" or not Path(name).is_file():  # a pipe can be read only once
                file = _copy(file, stack.enter_context(TemporaryFile()), source)
            start = file.read(4096)
        yield RecordFile(file, source, choose_mode(source, start, mode, keys), keys)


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
        pieces = [record.text for record in file]
    documents = [piece for piece in pieces if piece.strip()]
    if not documents:
        raise ValueError("there is nothing to score: every document is blank")
    return documents


def text_hash(documents: Sequence[str]) -> str:
    """The `text_sha256` of a report on these texts: their UTF-8, with the byte FF between.

    >>> text_hash(["abc"])[:16]
    'ba7816bf8f01cfea'
    """
    return hashlib.sha256(BETWEEN_DOCUMENTS.join(text.encode() for text in documents)).hexdigest()


def _copy(pipe: IO[bytes], copy: IO[bytes], source: str) -> IO[bytes]:
    while block := pipe.read(MEGABYTE):
        copy.write(block)
        if copy.tell() > MAX_PIPED_MEGABYTES * MEGABYTE:
            raise ValueError(
                f"{source} is larger than the limit of {MAX_PIPED_MEGABYTES:,} MB for a pipe: "
                "save it as a file"
            )
    copy.seek(0)
    return copy
