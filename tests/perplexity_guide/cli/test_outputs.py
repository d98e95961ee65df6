"""The files that `score` writes, and what is left when it fails. The model is a table."""

import csv
import gzip
import io
import json
import math
import os
import resource
import signal
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

from perplexity_guide.cli import main, preparing
from perplexity_guide.reports.report import read_report
from scripts.paths import ROOT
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


class Meanwhile(TableModel):
    """Something happens once, in the middle of the run."""

    def __init__(self, event):
        super().__init__()
        self.event = event

    def logprobs(self, rows, first_targets):
        if len(self.batches) == 3:
            self.event()
        return super().logprobs(rows, first_targets)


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


def test_a_second_run_with_the_same_output_is_refused_and_the_first_ends_well(run):
    expected, second = run("--json")[1], []
    Path("link.json").symlink_to("report.json")
    first = Meanwhile(lambda: second.extend(run("--output link.json")))
    assert run("--output report.json", first)[0] == 0
    assert second == [
        1,
        "",
        "perplexity-guide: cannot write link.json: another run is writing it\n",
    ]
    assert Path("report.json").read_text() == expected
    assert sorted(folder()) == ["data.jsonl", "link.json", "report.json"]


@pytest.mark.parametrize("flags", ["", "--no-bos"])
def test_a_run_leaves_the_progress_of_another_alone(run, flags):
    def second_run_and_stop():
        assert run(flags)[0] == 0
        raise KeyboardInterrupt

    run("", Meanwhile(second_run_and_stop))
    assert "from the stopped run: 6" in run("--resume")[2]


def test_an_input_with_the_name_of_the_resume_file_is_kept(run):
    data = Path("data.jsonl").rename("a.resume").read_text()
    assert run("--documents jsonl --output a", file="a.resume")[0] == 0
    assert Path("a.resume").read_text() == data


def test_standard_input_is_not_replaced_by_rows(run, monkeypatch):
    before = folder()
    with Path("data.jsonl").open() as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        status, _, err = run("--documents jsonl --per-document data.jsonl", file="-")
    assert (status, "it is the input" in err, folder()) == (1, True, before)


@pytest.mark.parametrize("changed", ["tide\n", "tide\nebbs\n", "tide\nturn\nmore\n"])
def test_an_input_that_changes_after_the_check_is_refused(run, changed):
    class Loading(TableModel):
        @property
        def context(self):
            Path("lines.txt").write_text(changed)
            return 32

    Path("lines.txt").write_text("tide\nturn\n")
    status, out, err = run("--documents lines --output report.json", Loading(), file="lines.txt")
    assert (status, out, Path("report.json").exists()) == (1, "", False)
    assert "lines.txt changed while it was being scored" in err


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_signal_leaves_no_text_behind(run, name):
    program = f"""if True:
        import signal, sys
        from perplexity_guide.cli import main, preparing
        from {__name__} import Meanwhile
        assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        preparing.load_model = lambda *_: Meanwhile(lambda: signal.raise_signal(signal.{name}))
        sys.exit(main("score data.jsonl --model m --batch-size 1 --per-token a.csv".split()))
    """
    Path("a.csv").write_text("old")
    before, number = folder(), getattr(signal, name)
    path = os.pathsep.join([str(ROOT), *sys.path])
    done = subprocess.run(
        [sys.executable, "-c", program], env=os.environ | {"PYTHONPATH": path}, capture_output=True
    )
    assert done.returncode == (-number if name == "SIGKILL" else 128 + number)
    assert Path("a.csv.resume").stat().st_mode & 0o077 == 0
    left = {name: data for name, data in folder().items() if name != "a.csv.resume"}
    locks = dict.fromkeys([".a.csv.lock", ".a.csv.resume.lock"], b"")
    assert left == before | (locks if name == "SIGKILL" else {})
    assert run("--per-token a.csv --resume")[0] == 0
    assert folder().keys() == before.keys()


def test_a_signal_that_is_ignored_stays_ignored_and_no_handler_outlasts_the_run(run):
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        assert run("", Meanwhile(lambda: signal.raise_signal(signal.SIGHUP)))[0] == 0
    finally:
        signal.signal(signal.SIGHUP, before)
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


def test_no_draft_is_more_readable_than_its_target(run, monkeypatch):
    Path("a.csv").touch(0o600)
    modes = []
    monkeypatch.setattr(os, "fsync", lambda file: modes.append(os.fstat(file).st_mode & 0o777))
    run("--per-token a.csv --output new.json")
    assert 0o600 in modes
    assert Path("new.json").stat().st_mode == Path("data.jsonl").stat().st_mode


def on_a_full_disk(run, flags):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (500, before[1]))
    try:
        return run(flags)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_full_cache_costs_only_a_warning(run):
    status, out, err = on_a_full_disk(run, "--json")
    assert (status, out, err.count("\n")) == (0, run("--json")[1], 1)
    assert "no more progress is kept" in err


@pytest.mark.parametrize("name", ["a.jsonl", "a.jsonl.gz"])
def test_a_full_disk_is_named_and_keeps_the_old_file(run, name):
    Path(name).write_text("old")
    before = folder()
    status, _, err = on_a_full_disk(run, f"--per-token {name}")
    assert (status, f"cannot write {name}: File too large" in err) == (1, True)
    assert {name: data for name, data in folder().items() if ".resume" not in name} == before


def test_every_output_may_be_gzipped(run):
    run(EVERYTHING)
    run(" ".join(f"{flag} {name}.gz" for flag, name in zip(FLAGS, FILES, strict=True)))
    for name in FILES:
        assert gzip.decompress(folder()[f"{name}.gz"]) == folder()[name]
    assert main(["compare", "report.json", "report.json.gz"]) == 0


@pytest.mark.parametrize(
    "command", ["score data.jsonl --model m --output loop", "score loop --model m", "site loop"]
)
def test_a_loop_of_links_gets_one_line(run, capsys, command):
    Path("loop").symlink_to("loop")
    assert main(command.split()) == 1
    assert "loop: Too many levels of symbolic links\n" in capsys.readouterr().err
