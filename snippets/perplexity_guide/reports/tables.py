"""Write rows as CSV or JSONL."""

import csv
import json
import re
from collections.abc import Callable, Sequence
from typing import IO, Any

from perplexity_guide.reports.encoding import in_json_types

WriteRow = Callable[[Sequence[Any]], object]
FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")  # how a cell that a spreadsheet would run begins
NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def csv_writer(file: IO[str], columns: Sequence[str]) -> WriteRow:
    """Write the header, and return a function that writes one row."""
    writer = csv.writer(file)
    writer.writerow(map(csv_cell, columns))
    return lambda row: writer.writerow(map(csv_cell, row))


def jsonl_writer(file: IO[str], columns: Sequence[str]) -> WriteRow:
    """Return a function that writes one row, as an object of strict JSON."""

    def write(row: Sequence[Any]) -> None:
        file.write(json.dumps(in_json_types(dict(zip(columns, row, strict=True)))) + "\n")

    return write


def csv_cell(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text.

    >>> [csv_cell(value) for value in ("=1+1", " @home", "-5", -5, ["a"])]
    ["'=1+1", "' @home", '-5', -5, '["a"]']
    """
    value = in_json_types(value)
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, str) and FORMULA.match(value) and not NUMBER.fullmatch(value):
        return f"'{value}"
    return value


WRITERS = {".csv": csv_writer, ".jsonl": jsonl_writer, ".ndjson": jsonl_writer}
