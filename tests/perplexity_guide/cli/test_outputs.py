"""The files that `score` writes, and what is left when it fails. The model is a table."""

import csv
import io
import json
import math
import os
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

from perplexity_guide.cli import main, preparing
from perplexity_guide.reports.report import read_report
from tests.table_model import TableModel

RECORDS = [
    {"id": "=cmd()", "text": "low water at <b>noon</b>"},
    {"id": "blank", "text": " "},
    {"id": -3, "prompt": "1+1", "completion": "=2 or so"},
    *({"id": n, "text": f"tide table {n} " * n} for n in range(1, 7)),
]
FILES = ["report.json", "documents.csv", "words.jsonl", "tokens.csv", "text.html"]
FLAGS = ["--output", "--per-document", "--per-word", "--per-token", "--html"]
EVERYTHING = " ".join(f"{flag} {name}" for flag, name in zip(FLAGS, FILES, strict=True))


class Stopping(TableModel):
    def __init__(self, error):
        super().__init__()
        self.error = error

    def after(self, context):
        if len(self.batches) > 5:
            raise self.error
        return super().after(context)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    Path("data.jsonl").write_text("\n".join(map(json.dumps, RECORDS)))

    def run(flags, model=None, file="data.jsonl"):
        def load(*_):
            return pytest.fail("the model was loaded") if model is False else model or TableModel()

        monkeypatch.setattr(preparing, "load_model", load)
        status = main(["score", file, "--model", "table", "--batch-size", "2", *flags.split()])
        return status, *capsys.readouterr()

    return run


def rows(name):
    with Path(name).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file) if name.endswith(".csv") else map(json.loads, file))


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_rows_name_their_records_and_add_up_to_the_report(run):
    status, out, err = run(f"{EVERYTHING} --keep id")
    report, documents, tokens = read_report("report.json"), rows(FILES[1]), rows(FILES[3])
    assert (status, err, "Skipped 1 record " in out) == (0, "", True)
    assert [int(row["record"]) for row in documents] == report.records == [1, *range(3, 10)]
    assert [row["id"] for row in documents[:3]] == ["'=cmd()", "-3", "1"]
    for row, tally in zip(documents, report.documents, strict=True):
        own = [float(token["total_nats"]) for token in tokens if token["record"] == row["record"]]
        assert sum(own) == pytest.approx(tally.total_nats) == float(row["total_nats"])
        assert float(row["perplexity"]) == pytest.approx(math.exp(sum(own) / int(row["tokens"])))
    assert [row["token"] for row in tokens if row["record"] == "3"] == ["'=", *"2 or so"]
    words = rows("words.jsonl")
    assert [(row["id"], row["word"]) for row in words[3:6]] == [
        ("=cmd()", "<b>noon</b>"),
        (-3, "=2"),
        (-3, "or"),
    ]
    assert len(words) == report.total.words
    assert words[0]["surprisal_bits"] == pytest.approx(words[0]["total_nats"] / math.log(2))
    assert sorted(folder()) == sorted([*FILES, "data.jsonl"])


def test_the_printed_report_is_the_saved_one(run):
    assert run("--json --output report.json")[1] == Path("report.json").read_text()


def test_records_can_come_through_a_pipe(run, monkeypatch):
    def piped(flags, model):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(folder()["data.jsonl"])))
        return run(flags, model, file="-")

    assert piped("--documents jsonl --json", None) == run("--json")
    assert "use --documents jsonl" in piped("", False)[2]


def test_the_users_text_stays_text_in_the_page(run):
    Path("data.jsonl").write_text(json.dumps({"id": "<img src=x>", "text": "<script>a&amp;b"}))
    run("--html text.html --keep id")
    parser, tags, text = HTMLParser(), set(), []
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.add(tag), text.append
    parser.feed(Path("text.html").read_text("utf-8"))
    assert not tags & {"script", "img"}
    assert "<script>a&amp;b" in "".join(text)
    assert "id: <img src=x>" in "".join(text)


@pytest.mark.parametrize("flags", [EVERYTHING, "--json"])
@pytest.mark.parametrize(("error", "code"), [(KeyboardInterrupt, 130), (ValueError("lost"), 1)])
def test_a_stopped_run_keeps_old_files_and_resumes_to_the_same_result(run, flags, error, code):
    unbroken, resumed = TableModel(), TableModel()
    _, printed, _ = run(flags, unbroken)
    before = folder()
    status, out, err = run(flags, Stopping(error))
    assert (status, out, "--resume" in err) == (code, "", code == 130)
    assert {name: data for name, data in folder().items() if ".resume" not in name} == before
    assert run(f"{flags} --resume", resumed)[:2] == (0, printed)
    assert resumed.batches == unbroken.batches[5:]
    assert folder() == before
    assert list(Path("..").rglob("*.resume")) == []


def test_a_resume_file_cut_anywhere_resumes_to_the_same_result(run):
    expected = run("--output report.json --json")[1]
    run("--output report.json", Stopping(KeyboardInterrupt))
    saved = Path("report.json.resume").read_bytes()
    for length in range(0, len(saved), len(saved) // 7):
        Path("report.json.resume").write_bytes(saved[:length])
        assert run("--output report.json --json --resume")[1] == expected


@pytest.mark.parametrize(("seed", "flags"), [(1, ""), (0, "--stride 3"), (0, "--no-bos")])
def test_another_model_or_setting_gets_no_stale_score(run, seed, flags):
    expected = run(f"--json {flags}", TableModel(seed))[1]
    run("--output report.json", Stopping(KeyboardInterrupt))
    assert run(f"--output report.json --json --resume {flags}", TableModel(seed))[1] == expected


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--output missing/report.json", "No such file"),
        ("--output .", "a folder"),
        ("--per-token data.jsonl", "it is the input"),
        ("--per-token a.csv --per-word ./a.csv", "another output"),
        ("--per-token a.xlsx", ".csv or .jsonl"),
        ("--per-document a.csv --keep tokens", "has a column of that name"),
        ("--per-document a.csv --keep di", 'has the key "di"'),
        ("--output a.json --text-key body", "line 1 has no key"),
    ],
)
def test_a_bad_path_or_key_fails_before_the_model_loads(run, flags, cause):
    before = folder()
    status, out, err = run(flags, model=False)
    assert (status, out, err.count("\n"), folder()) == (1, "", 1, before)
    assert cause in err


def test_a_link_is_followed_and_a_pipe_is_not_replaced(run):
    Path("real.json").write_text("old")
    Path("real.json").chmod(0o600)
    Path("link.json").symlink_to("real.json")
    os.mkfifo("pipe.csv")
    reader = os.open("pipe.csv", os.O_RDONLY | os.O_NONBLOCK)
    assert run("--output link.json --per-document pipe.csv")[0] == 0
    assert os.read(reader, 6) == b"record"
    os.close(reader)
    assert (Path("link.json").is_symlink(), Path("pipe.csv").is_fifo()) == (True, True)
    assert read_report("real.json").skipped_records == 1
    assert Path("real.json").stat().st_mode & 0o777 == 0o600
