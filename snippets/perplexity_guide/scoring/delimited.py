"""Read CSV and TSV, which state neither their delimiter, their header's line nor their quoting."""

import csv
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from perplexity_guide.errors import SettingWarning
from perplexity_guide.scoring.records import Keys

DELIMITERS = ",;\t|"
HEADER_WITHIN = 20  # lines
Lines = Callable[[], Iterator[str]]
"""Gives the file's lines from the first, each time that it is called."""


@dataclass(frozen=True)
class Layout:
    """Where a table starts, and how its lines are cut into cells."""

    header_line: int
    """The last, if the header takes several."""
    header: str
    delimiter: str
    quoted: bool = True

    @property
    def padded(self) -> bool:
        """Whether the header has a space after each delimiter, as the rows then do."""
        return self.header.count(self.delimiter) == self.header.count(f"{self.delimiter} ") > 0

    @property
    def names(self) -> list[str]:
        return _names(self.header, self.delimiter)


def read_table(lines: Lines, source: str, keys: Keys) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row's place, and its cells under the names of their columns."""
    top = list(islice(lines(), HEADER_WITHIN))
    usual = "," if source.lower().removesuffix(".gz").endswith(".csv") else "\t"
    layout = find_header(top, keys, usual) or _first_row(top, usual)
    names = layout.names
    keys.columns(names, source)  # refuses a name that two columns have
    above = "".join(top[: layout.header_line]).removesuffix(layout.header)
    if any(_filled(line, layout.delimiter) for line in above.split("\n")):
        _warn(f"the header of {source} is on line {layout.header_line}: what is above is left out")
    if layout.delimiter == "\t":
        layout = replace(layout, quoted=_is_quoted(lines, layout, source))
    for number, row in _rows(lines(), layout):
        yield f"line {number}", dict(zip(names, row, strict=False))


def find_header(top: list[str], keys: Keys, usual: str = ",") -> Layout | None:
    """The first line that names the columns of a record, if no more than a title is above it."""
    stated, found = _stated_delimiter(top[0]) if top else None, []
    for delimiter in stated or dict.fromkeys(usual + DELIMITERS):
        reader = csv.reader(top[:HEADER_WITHIN], delimiter=delimiter, skipinitialspace=True)
        start = widest = 0
        for _ in reader:
            row = "".join(top[start : reader.line_num])  # a name may hold a line break
            start, filled = reader.line_num, _filled(row, delimiter)
            # Under a row as full as this one, "text" is a value and not the name of a column.
            if keys.are_among(_names(row, delimiter)) and widest < max(2, filled):
                found.append(Layout(start, row, delimiter))
            widest = max(widest, filled)
    return min(found, key=lambda layout: layout.header_line, default=None)


def _first_row(top: list[str], usual: str) -> Layout:
    """The likeliest header of a table that lacks the keys, so that the error can list its own."""
    rows = (pair for pair in enumerate(top, start=1) if _filled(pair[1].strip(DELIMITERS), ","))
    number, line = next(rows, (1, ""))
    return Layout(number, line, max(usual + DELIMITERS, key=line.count))


def _stated_delimiter(line: str) -> str | None:
    """Excel's first line `sep=;`."""
    found = re.match(r'"?sep=([^" \r\n])', line, re.IGNORECASE)
    return found[1] if found else None


def _names(line: str, delimiter: str) -> list[str]:
    lines = line.splitlines(keepends=True)
    cells = next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _filled(line: str, delimiter: str) -> int:
    """How many cells of a line have something in them."""
    cells = [] if _stated_delimiter(line) else _names(line, delimiter)
    return sum(bool(cell.strip(DELIMITERS)) for cell in cells)


def _rows(lines: Iterable[str], layout: Layout) -> Iterator[tuple[int, list[str]]]:
    """The first line and the cells of each row under the header."""
    names, delimiter, number = layout.names, layout.delimiter, layout.header_line + 1
    reader = csv.reader(
        islice(lines, layout.header_line, None),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if layout.quoted else csv.QUOTE_NONE,
        skipinitialspace=layout.padded,
        strict=True,
    )
    width, empty_lines = len(names), 0
    try:
        for row in reader:
            ragged = "".join(row if len(row) < width else row[width:]).strip()
            if ragged:
                raise ValueError(
                    f"line {number} has {len(row)} cells and the header has {width}: "
                    f"a cell that holds {delimiter!r} or a line break needs quotes around it"
                )
            if not row:  # in a table of one column, this is how an empty cell is written
                empty_lines += width == 1
            elif width == 1 or [cell.strip("\ufeff ") for cell in row] != names:  # joined files
                yield from ((line, [""]) for line in range(number - empty_lines, number))
                yield number, row + [""] * (width - len(row))
                empty_lines = 0
            number = layout.header_line + reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"line {number} is not valid CSV ({error}): a cell that holds a quotation mark needs "
            "quotes around it, and that mark doubled"
        ) from None


def _is_quoted(lines: Lines, layout: Layout, source: str) -> bool:
    """Whether the quotation marks of a TSV file are syntax, as from pandas and Excel, or text.

    Plain TSV has no quoting, so the file is read both ways to see which of them it fits.
    """
    if '"' in layout.header or not any(line[0] == '"' or '\t"' in line for line in lines()):
        return True
    plain_fits_until, _ = _survey(lines(), replace(layout, quoted=False))
    quoted_fits_until, held = _survey(lines(), layout)
    if plain_fits_until != quoted_fits_until or quoted_fits_until != float("inf"):
        return quoted_fits_until >= plain_fits_until
    merges_rows, doubled = {"\t", "\n"} <= held, any('""' in line for line in lines())
    if not merges_rows and (doubled or '"' in held):
        return doubled
    taken = "part of the text" if merges_rows else "CSV's quoting, and not scored"
    _warn(f"the quotation marks around cells of {source} are taken as {taken}. If not, use JSONL")
    return not merges_rows


def _survey(lines: Iterable[str], layout: Layout) -> tuple[float, set[str]]:
    """The last line that the layout fits, infinite if all do, and the marks that the cells hold."""
    last, held = 0, set[str]()
    try:
        for number, row in _rows(lines, layout):
            last, cells = number, "".join(row)
            held.update(mark for mark in '"\t\n' if mark in cells)
    except ValueError:
        return last, held
    return float("inf"), held


def _warn(problem: str) -> None:
    warnings.warn(SettingWarning(problem), stacklevel=1)
