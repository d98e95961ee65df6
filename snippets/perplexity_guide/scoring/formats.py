"""A reader for each format of records. Each yields a record's place in the file, and its value."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import IO, Any

from perplexity_guide.errors import SettingError, needs_models_extra
from perplexity_guide.files import MEGABYTE, as_text, reading, text_lines, whole_text
from perplexity_guide.json_stream import json_values
from perplexity_guide.scoring.records import Keys

MAX_MEGABYTES = 100  # of one record
Values = Iterator[tuple[str, Any]]


def read_whole(file: IO[bytes], source: str, keys: Keys) -> Values:
    yield source, whole_text(file, source, MAX_MEGABYTES)


def read_lines(file: IO[bytes], source: str, keys: Keys) -> Values:
    for number, line in enumerate(text_lines(file, source, MAX_MEGABYTES), start=1):
        yield f"line {number}", line.removesuffix("\n")


def read_jsonl(file: IO[bytes], source: str, keys: Keys) -> Values:
    for place, line in read_lines(file, source, keys):
        if line.strip():
            try:
                value = json.loads(line.removeprefix("\ufeff"))  # from files that were joined
            except (ValueError, RecursionError):
                problem = f'{place} is not valid JSON, such as {{"text": "..."}}'
                raise SettingError(f"{problem}. For one list", documents="json") from None
            yield place, value


def read_json(file: IO[bytes], source: str, keys: Keys) -> Values:
    with reading(source), as_text(file) as text:
        for number, value in enumerate(json_values(text, max_megabytes=MAX_MEGABYTES), start=1):
            yield f"record {number}", value


def read_csv(file: IO[bytes], source: str, keys: Keys) -> Values:
    lines = text_lines(file, source, MAX_MEGABYTES)
    start = [next(lines, "")]
    while start[-1] and not start[-1].strip(" ,;\t\n"):  # empty rows above the header
        start.append(next(lines, ""))
    csv.field_size_limit(MAX_MEGABYTES * MEGABYTE)
    delimiter = header_delimiter(start[-1], keys) or ","
    reader = csv.reader(chain(start, lines), delimiter=delimiter, strict=True)
    rows = (row for row in reader if row)
    try:
        header = [name.strip() for name in next((row for row in rows if any(row)), [])]
        if twice := [name for name in _columns(keys) if header.count(name) > 1]:
            raise ValueError(f'{source} has two columns named "{twice[0]}"')
        for row in rows:
            place = f"line {reader.line_num}"
            if len(row) != len(header) and "".join(row).strip():
                raise ValueError(
                    f"{place} has {len(row)} cells and the header has {len(header)}: "
                    f"a cell that holds {delimiter!r} or a line break needs quotes around it"
                )
            yield place, dict(zip(header, chain(row, [""] * len(header)), strict=False))
    except csv.Error as error:
        raise ValueError(f"line {reader.line_num} is not valid CSV: {error}") from None


def read_parquet(file: IO[bytes], source: str, keys: Keys) -> Values:
    try:
        import pyarrow
        from pyarrow import parquet
    except ImportError:
        raise needs_models_extra("reading Parquet", "pyarrow") from None
    try:
        table = parquet.ParquetFile(file, pre_buffer=False, buffer_size=MEGABYTE)
        names = table.schema_arrow.names
        # With no shape's columns, every column is read, so that the error can list them.
        fits = any(set(shape) <= set(names) for shape in keys.shapes.values())
        columns = [name for name in names if name in _columns(keys) or not fits]
        parts = table.iter_batches(batch_size=256, columns=columns)
        for number, row in enumerate(chain.from_iterable(p.to_pylist() for p in parts), start=1):
            yield f"record {number}", row
    except (pyarrow.ArrowException, OSError) as error:
        raise ValueError(f"cannot read {source} as Parquet: {error}") from None


def header_delimiter(line: str, keys: Keys) -> str | None:
    """The delimiter by which this line names the columns of a record, if any does."""
    for delimiter in ",;\t":
        names = {name.strip().strip('"') for name in line.split(delimiter)}
        if len(names) > 1 and any(set(shape) <= names for shape in keys.shapes.values()):
            return delimiter
    return None


def _columns(keys: Keys) -> Iterable[str]:
    return [*chain.from_iterable(keys.shapes.values()), *keys.keep, "tools"]


READERS: dict[str, Callable[[IO[bytes], str, Keys], Values]] = {
    "whole": read_whole,
    "lines": read_lines,
    "jsonl": read_jsonl,
    "json": read_json,
    "csv": read_csv,
    "parquet": read_parquet,
}
