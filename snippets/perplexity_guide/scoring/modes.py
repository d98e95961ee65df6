"""Choose how a file is split into records, from its name and its first bytes."""

import re
from pathlib import PurePath

from perplexity_guide.errors import SettingError
from perplexity_guide.files import encoding_of
from perplexity_guide.scoring.delimited import find_header
from perplexity_guide.scoring.records import Keys

ENDINGS = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "json",
    ".csv": "csv",
    ".tsv": "csv",
    ".parquet": "parquet",
}
AS_TEXT = "save its text as plain UTF-8"
OTHER_KINDS = {  # by their first bytes
    b"%PDF-": f"a PDF file: {AS_TEXT}",
    b"{\\rtf": f"a Rich Text (RTF) file: {AS_TEXT}",
    b"PK\x03\x04": f"a Word, Excel or other zip file: {AS_TEXT}, or a table as CSV",
    b"\xd0\xcf\x11\xe0": f"a Word or Excel file: {AS_TEXT}, or a table as CSV",
    b"\x1f\x8b": "a gzip file: give it a name that ends in .gz",
    b"\x28\xb5\x2f\xfd": "a Zstandard file: decompress it",
    b"\xfd7zXZ": "an xz file: decompress it",
    b"ARROW1": "an Arrow file: save it as Parquet or JSONL",
    b"\xff\xff\xff\xff": "an Arrow file: save it as Parquet or JSONL",
}
JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*"(\\.|[^"\\\n])*"\s*[,\]]')


def choose_mode(source: str, start: bytes, mode: str | None, keys: Keys) -> str:
    """The syntax of a data file is scored as prose only if the mode `whole` asks for it."""
    if mode == "whole":
        return mode
    for signature, kind in OTHER_KINDS.items():
        if start.startswith(signature):
            raise ValueError(f"{source} is {kind}")
    by_ending = ENDINGS.get(PurePath(source.lower().removesuffix(".gz")).suffix)
    mode = mode or by_ending or "whole"
    if mode in ("whole", "lines") and (actual := by_ending or _mode_by_content(start, keys)):
        raise SettingError(
            f"{source} holds {actual.upper()} data, whose syntax would be scored as prose "
            "(the mode whole does that, if it is meant). To score its records",
            documents=actual,
        )
    return mode


def _mode_by_content(start: bytes, keys: Keys) -> str | None:
    text = start.decode(encoding_of(start), errors="ignore")
    if text.startswith("PAR1"):
        return "parquet"
    if JSON_START.match(text):
        return "jsonl" if text.lstrip().startswith('{"') else "json"
    table = find_header(text.splitlines(keepends=True), keys)
    # In prose, a space follows each comma.
    return "csv" if table and len(table.names) > 1 and not table.padded else None
