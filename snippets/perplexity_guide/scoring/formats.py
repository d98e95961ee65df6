"""A reader for each format of records. Each yields a record's place in the file, and its value."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import IO, Any

from perplexity_guide.errors import SettingError, needs_models_extra
from perplexity_guide.files import MEGABYTE, as_text, text_lines, whole_text
from perplexity_guide.json_stream import json_values
from perplexity_guide.scoring.cells import from_arrow, from_frame
from perplexity_guide.scoring.delimited import read_table
from perplexity_guide.scoring.records import Keys

MAX_MEGABYTES = 100  # of one record
PARQUET_ROWS = 8  # in memory at once. A file's own sizes are no guide: they count a repeat once.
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
    with as_text(file, source) as text:
        for number, value in enumerate(json_values(text, max_megabytes=MAX_MEGABYTES), start=1):
            yield f"record {number}", value


def read_csv(file: IO[bytes], source: str, keys: Keys) -> Values:
    def lines() -> Iterator[str]:
        file.seek(0)
        return text_lines(file, source, MAX_MEGABYTES)

    csv.field_size_limit(MAX_MEGABYTES * MEGABYTE)
    return read_table(lines, source, keys)


def read_parquet(file: IO[bytes], source: str, keys: Keys) -> Values:
    try:
        import pyarrow
        from pyarrow import parquet
    except ImportError:
        raise needs_models_extra("reading Parquet", "pyarrow") from None
    try:
        table = parquet.ParquetFile(file, pre_buffer=False, buffer_size=MEGABYTE)
        schema = table.schema_arrow
        # With no shape's columns, every column is read, so that the error can list them.
        wanted = keys.columns(schema.names, source).values() if keys.are_among(schema.names) else ()
        columns = list(dict.fromkeys(wanted)) or None
        kinds = {name: schema.field(name).type for name in keys.to_score(wanted)}
        parts = table.iter_batches(PARQUET_ROWS, columns=columns, use_threads=False)
        for number, row in enumerate(chain.from_iterable(p.to_pylist() for p in parts), start=1):
            yield f"record {number}", row | {n: from_arrow(row[n], kinds[n]) for n in kinds}
    except (pyarrow.ArrowException, OSError, json.JSONDecodeError) as error:
        raise ValueError(f"cannot read {source} as Parquet: {error}") from None


def dataset_rows(rows: Iterable[Any], schema: Any, keys: Keys) -> Iterator[dict[str, Any]]:
    """The rows of a `datasets.Dataset`, which Arrow has changed as it changes those of Parquet."""
    kinds = {name: schema.field(name).type for name in keys.to_score(schema.names)}
    for row in rows:
        cells = {name: from_frame(row[name]) for name in kinds if name in row}
        yield {**row, **{n: from_arrow(cells[n], kinds[n], json_decoded=True) for n in cells}}


READERS: dict[str, Callable[[IO[bytes], str, Keys], Values]] = {
    "whole": read_whole,
    "lines": read_lines,
    "jsonl": read_jsonl,
    "json": read_json,
    "csv": read_csv,
    "parquet": read_parquet,
}
