"""The files that `score` writes besides its summary: the report, the rows and the coloured text."""

import argparse
import warnings
from pathlib import PurePath
from typing import IO

from perplexity_guide.backends.protocol import Tokenization
from perplexity_guide.errors import SettingWarning
from perplexity_guide.reports.coloured import ColouredText
from perplexity_guide.reports.report import Report
from perplexity_guide.reports.summary import sentence
from perplexity_guide.reports.tables import WRITERS, WriteRow
from perplexity_guide.scoring.rows import TABLES
from perplexity_guide.scoring.stream import (
    Predict,
    Stream,
    by_document,
    predict_tokens,
    scored_tokens,
)


def add_output_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--json", action="store_true", help="print the full report as JSON")
    add("--output", metavar="FILE", help="write that report to a file")
    for unit in TABLES:
        add(f"--per-{unit}", metavar="FILE", help=f"write a row for each {unit}, as .csv or .jsonl")
    add(
        "--keep",
        metavar="KEY",
        action="append",
        help="copy this key of each record, such as its id, to its rows; may be repeated",
    )
    add("--html", metavar="FILE", help="write the text coloured by surprisal, as one page")


def output_names(args: argparse.Namespace) -> list[str]:
    names = [args.output, *_row_files(args).values(), args.html]
    return [name for name in names if name is not None]


class Outputs:
    """Writes to `files`, which has an open file for each of `output_names`."""

    def __init__(self, args: argparse.Namespace, files: dict[str, IO[str]]) -> None:
        self.keep: list[str] = list(dict.fromkeys(args.keep or []))
        self._report_file, self._html_file = files.get(args.output), files.get(args.html)
        self._coloured = ColouredText()
        self._writers = {
            unit: self._writer(unit, name, files[name]) for unit, name in _row_files(args).items()
        }
        if self.keep and not (self._writers or self._html_file):
            problem = "--keep has no effect, because no rows are written. To write them"
            warnings.warn(SettingWarning(problem, per_document=...), stacklevel=1)

    @property
    def predict(self) -> Predict:
        """What gives the scores for all of the files. Every choice includes the tokens' scores."""
        further = {TABLES[unit].predict for unit in self._writers} - {predict_tokens}
        return further.pop() if further else predict_tokens

    def writing(self, stream: Stream, tokenization: Tokenization) -> Stream:
        """Pass the stream on, and write each document's rows on the way."""
        for document, part in by_document(stream):
            windows, record = list(part), document.record
            if not record.blank:
                first_cells = [record.number, *(record.kept.get(key) for key in self.keep)]
                for unit, write in self._writers.items():
                    for cells in TABLES[unit].rows(windows, tokenization):
                        write([*first_cells, *cells])
            if self._html_file:
                label = ", ".join(f"{key}: {value}" for key, value in record.kept.items())
                self._coloured.add(scored_tokens(windows, tokenization), label)
            yield from windows

    def finish(self, report: Report) -> None:
        if self._report_file:
            self._report_file.writelines(report.json_pieces())
            self._report_file.write("\n")
        if self._html_file:
            self._html_file.write(self._coloured.to_html(sentence(report)))

    def _writer(self, unit: str, name: str, file: IO[str]) -> WriteRow:
        ending, own = PurePath(name.lower().removesuffix(".gz")).suffix, TABLES[unit].columns
        if ending not in WRITERS:
            raise ValueError(
                f"cannot write {name}: the name of --per-{unit} ends in .csv or .jsonl"
            )
        if taken := set(self.keep) & {"record", *own}:
            raise ValueError(f'cannot keep "{min(taken)}": --per-{unit} has a column of that name')
        return WRITERS[ending](file, ["record", *self.keep, *own])


def _row_files(args: argparse.Namespace) -> dict[str, str]:
    names = {unit: getattr(args, f"per_{unit}") for unit in TABLES}
    return {unit: name for unit, name in names.items() if name is not None}
