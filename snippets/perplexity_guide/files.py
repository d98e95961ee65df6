"""Read what the user names on the command line: the one place where bytes become text."""

import gzip
import io
import json
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, TextIO

MEGABYTE = 10**6


def read_text(name: str | Path, max_megabytes: float = 200) -> str:
    r"""The text of a file in UTF-8, UTF-16 or UTF-32, or of standard input if the name is `-`.

    A byte-order mark is dropped and every line ending becomes `\n`. A file that is missing,
    too large, in another encoding or blank raises `ValueError`.

    >>> read_text("no-such-file.txt")
    Traceback (most recent call last):
    ValueError: cannot read no-such-file.txt: No such file or directory
    """
    with open_binary(name) as file:
        return whole_text(file, source_name(name), max_megabytes)


@contextmanager
def open_binary(name: str | Path) -> Iterator[IO[bytes]]:
    """A file, or standard input if the name is `-`. One that ends in `.gz` is decompressed."""
    with ExitStack() as stack:
        with reading(source_name(name)):
            if name != "-":
                opener: Any = gzip.open if str(name).lower().endswith(".gz") else open
                file = stack.enter_context(opener(name, "rb"))
            elif sys.stdin is None:
                raise ValueError("cannot read standard input: it is closed")
            else:
                file = sys.stdin.buffer
        yield file


@contextmanager
def reading(source: str) -> Iterator[None]:
    """Name the file in any error of reading or decompressing it."""
    try:
        yield
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise ValueError(f"cannot read {source}: {cause}") from None


def read_bytes(file: IO[bytes], source: str, max_megabytes: float) -> bytes:
    """All of a file that is within the limit."""
    data = io.BytesIO()
    with reading(source):
        while block := file.read(MEGABYTE):
            data.write(block)
            if data.tell() > max_megabytes * MEGABYTE:
                raise ValueError(f"{source} is larger than the limit of {max_megabytes:,g} MB")
    return data.getvalue()


def whole_text(file: IO[bytes], source: str, max_megabytes: float) -> str:
    """All of an open file, as `read_text` gives it."""
    with as_text(io.BytesIO(read_bytes(file, source, max_megabytes)), source) as decoded:
        text = decoded.read()
    if not text or text.isspace():
        raise ValueError(f"{source} is empty" + (" but for white space" if text else ""))
    return text


def text_lines(file: IO[bytes], source: str, max_megabytes: float) -> Iterator[str]:
    """An open file's lines, one at a time. The limit is that of a line."""
    limit, number = int(max_megabytes * MEGABYTE), 1
    with as_text(file, source) as decoded:
        while line := decoded.readline(limit + 1):
            if len(line) > limit:
                raise ValueError(f"line {number} is longer than the limit of {max_megabytes:g} MB")
            yield line
            number += 1


@contextmanager
def as_text(file: IO[bytes], source: str) -> Iterator[TextIO]:
    """Decode a file as it is read, and leave it open."""
    with reading(source):
        decoded = _CheckedText(file, source)
        try:
            yield decoded
        except UnicodeDecodeError as error:
            raise ValueError(f"{source} is not {error.encoding.upper()}: {error.reason}") from None
        finally:
            if not file.closed:
                buffer: Any = decoded.detach()
                buffer.detach()


def encoding_of(start: bytes) -> str:
    """UTF-8, 16 or 32, by a file's first bytes. Any other encoding could only be guessed."""
    return json.detect_encoding(start[:4])


class _CheckedText(io.TextIOWrapper):
    """Lets bad bytes through the decoder, which reads ahead, so as to refuse them by their line."""

    def __init__(self, file: Any, source: str) -> None:
        buffer = io.BufferedReader(file)
        super().__init__(buffer, encoding_of(buffer.peek(4)), errors="surrogateescape")
        self.source, self.line = source, 1

    def read(self, size: int | None = -1) -> str:
        return self._checked(super().read(size))

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return self._checked(super().readline(size))

    def _checked(self, text: str) -> str:
        try:
            if not text.isascii():
                text.encode()
            where = "it holds a NUL byte" if "\0" in text else None
        except UnicodeEncodeError as error:
            line = self.line + text.count("\n", 0, error.start)
            where = f"line {line}"
        if where:
            raise ValueError(
                f"{self.source} is not UTF-8 text ({where}): save it as UTF-8 or, "
                "if it is gzipped, give it a name that ends in .gz"
            )
        self.line += text.count("\n")
        return text


def source_name(name: str | Path) -> str:
    """What to call a file in a message.

    >>> source_name("-"), source_name("book.txt")
    ('standard input', 'book.txt')
    """
    return "standard input" if name == "-" else str(name)
