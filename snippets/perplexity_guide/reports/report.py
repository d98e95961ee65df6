"""The report of one scoring run: its totals, its evaluation protocol, and their JSON.

Reports are kept and compared years later. Keys may be added to format 1; none may change.
"""

import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from perplexity_guide.core.tally import Tally
from perplexity_guide.files import open_binary, read_bytes, source_name
from perplexity_guide.reports.encoding import strict_json
from perplexity_guide.reports.fields import take

FORMAT = 1
MOST_WINDOWS = 5_000_000
MAX_MEGABYTES = 2000  # more than a report of that many windows and documents takes


@dataclass(frozen=True)
class Protocol:
    """The evaluation protocol: everything that the number depends on."""

    model: str
    """The hub name or folder, as given."""
    model_revision: str
    """The hub's commit, or else `sha256:` and a hash of the weights and configuration."""
    tokenizer_sha256: str
    """A hash of the token ids of this text: equal when two tokenizers split it alike."""
    text_sha256: str
    """A hash of the scored text, and of any prompts."""
    documents: str
    """How the input was split into records, such as `whole`, `lines` or `jsonl`."""
    window: int
    stride: int
    bos: bool
    start_token: str | None
    """The token that opened every window, when `bos` is true."""
    dtype: str
    device: str
    batch_size: int
    versions: dict[str, str]
    scored: str = "text"
    """Which part of the records was scored: `text`, `completion`, `assistant` or `mixed`."""


@dataclass(frozen=True, slots=True)
class WindowTotal:
    """The negative log-likelihood of one window. Positions count the document's tokens from 0."""

    document: int
    start: int
    stop: int
    first_target: int
    total_nats: float

    @property
    def tally(self) -> Tally:
        """The window's total and its number of targets.

        >>> WindowTotal(document=0, start=2, stop=6, first_target=4, total_nats=3.0).tally.tokens
        2
        """
        return Tally(self.total_nats, self.stop - self.first_target)


@dataclass(frozen=True)
class Report:
    """An evaluation protocol, and the totals of each document and each window under it."""

    protocol: Protocol
    documents: list[Tally] = field(repr=False)
    """One tally per document, in the input's order, each with its bytes and words."""
    windows: list[WindowTotal] = field(repr=False)
    unscored_tokens: int = 0
    """Tokens of the text that had no context. Their bytes and words are counted all the same."""
    lossless: bool = True
    """False when the tokens do not spell the text, as when some stand for unknown characters."""
    records: list[int] = field(default_factory=list, repr=False)
    """For each document, the place of its record in the input, from 1. Release 1.0.0 wrote none."""
    skipped_records: int = 0
    """How many records were blank, and so have no document."""

    @cached_property
    def total(self) -> Tally:
        """All the documents, pooled."""
        return sum(self.documents, Tally())

    @property
    def perplexity(self) -> float:
        """The perplexity of all the scored tokens."""
        return self.total.perplexity

    def to_json(self) -> str:
        """The report as strict JSON, in format 1."""
        return "".join(self.json_pieces())

    def json_pieces(self) -> Iterator[str]:
        """The same text a line at a time, so that a large report is written in little memory."""
        total = self.total
        head = {
            "format": FORMAT,
            "perplexity": total.perplexity,
            **_values(total, _TOTALS),
            "bits_per_byte": total.bits_per_byte,
            "word_perplexity": total.word_perplexity,
            "unscored_tokens": self.unscored_tokens,
            "lossless": self.lossless,
            "skipped_records": self.skipped_records,
            "protocol": asdict(self.protocol),
        }
        documents = (
            ({"record": self.records[index]} if self.records else {}) | _values(tally, _TOTALS)
            for index, tally in enumerate(self.documents)
        )
        windows = (_values(w, _WINDOW) | {"tokens": w.stop - w.first_target} for w in self.windows)
        yield strict_json(head).removesuffix("\n}")
        yield from _json_list("documents", documents)
        yield from _json_list("windows", windows)
        yield "\n}"


def read_report(name: str | Path) -> Report:
    """Read what `score --json` wrote. Anything else raises `ValueError` with the cause."""
    source = source_name(name)
    with open_binary(name) as file:
        data = read_bytes(file, source, MAX_MEGABYTES)
    if not data.strip():
        raise ValueError(f"{source} is empty")
    try:
        parsed = json.loads(data, object_hook=_compact)
        del data
        return _report(parsed)
    except (ValueError, RecursionError) as error:
        not_json = isinstance(error, json.JSONDecodeError | UnicodeDecodeError)
        cause = f"it is not JSON ({error})" if not_json else error
        raise ValueError(f"{source} is not a report of score --json: {cause}") from None


def _json_list(key: str, rows: Iterable[dict[str, Any]]) -> Iterator[str]:
    yield f',\n "{key}": ['
    for index, row in enumerate(rows):
        yield f"{',' if index else ''}\n  {strict_json(row, indent=None)}"
    yield "\n ]"


def _values(record: object, keys: Iterable[str]) -> dict[str, Any]:
    return {key: getattr(record, key) for key in keys}


_TOTALS = {"total_nats": float, "tokens": int, "bytes": int, "words": int}
_WINDOW = {column.name: column.type for column in fields(WindowTotal)}
_PROTOCOL = {column.name: column.type for column in fields(Protocol)} | {"versions": dict}
_TOP = {
    "protocol": dict,
    "documents": list,
    "windows": list,
    "unscored_tokens": int,
    "lossless": bool,
    "skipped_records": int,
}


def _compact(data: dict[str, Any]) -> Any:
    """Convert each window as soon as it is parsed: as dicts, millions would fill the memory."""
    return _window(data) if data.keys() >= _WINDOW.keys() else data


def _window(data: Any) -> WindowTotal:
    return WindowTotal(**take(data, _WINDOW, "a window"))


def _report(data: Any) -> Report:
    if (found := take(data, {"format": int})["format"]) != FORMAT:
        raise ValueError(f"it has format {found}, and this version reads format {FORMAT}")
    top = take(data, _TOP, skipped_records=0)
    documents = [Tally(**take(row, _TOTALS, "a document")) for row in top["documents"]]
    numbered = top["documents"] if any("record" in row for row in top["documents"]) else []
    report = Report(
        Protocol(**take(top["protocol"], _PROTOCOL, "the protocol", scored="text")),
        documents,
        [row if isinstance(row, WindowTotal) else _window(row) for row in top["windows"]],
        top["unscored_tokens"],
        top["lossless"],
        [take(row, {"record": int}, "a document")["record"] for row in numbered],
        top["skipped_records"],
    )
    _check_sums(report, Tally(**take(data, _TOTALS)))
    return report


def _check_sums(report: Report, stated: Tally) -> None:
    def agree(tally: Tally, nats: float, tokens: int) -> bool:
        return tally.tokens == tokens and math.isclose(tally.total_nats, nats, rel_tol=1e-6)

    total = report.total
    same_size = (total.bytes, total.words) == (stated.bytes, stated.words)
    if not (same_size and agree(total, stated.total_nats, stated.tokens)):
        raise ValueError("its documents do not add up to its totals")
    if not (total.tokens and total.bytes):
        raise ValueError("it scored nothing")
    nats, tokens = [0.0] * len(report.documents), [0] * len(report.documents)
    for window in report.windows:
        if window.document >= len(nats) or not window.start <= window.first_target < window.stop:
            raise ValueError("a window lies outside the documents or has no target")
        nats[window.document] += window.total_nats
        tokens[window.document] += window.stop - window.first_target
    if not all(map(agree, report.documents, nats, tokens)):
        raise ValueError("its windows do not add up to its documents")
