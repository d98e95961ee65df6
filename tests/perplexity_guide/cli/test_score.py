"""`perplexity-guide score`, as a user runs it."""

import json
import math
import subprocess
import sys

import pytest

from perplexity_guide.cli import main, progress
from tests.tiny_models import TEXT, TEXT_FILE, folder

pytestmark = pytest.mark.models
LINES = [line for line in TEXT.split("\n") if line]


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))

    def run(data, *options, kind="gpt2", name="text.txt"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        model = folder(kind) if kind else "./no/such/folder"
        arguments = ["score", str(tmp_path / name), "--model", model, *options]
        capsys.readouterr()
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def in_a_process(*arguments, setup="pass", **options):
    program = f"import sys; {setup}; from perplexity_guide.cli import main; sys.exit(main())"
    return subprocess.run(
        [sys.executable, "-c", program, *arguments], capture_output=True, check=False, **options
    )


def test_the_figures_follow_from_the_totals(run):
    report = json.loads(run(TEXT, "--json")[1], parse_constant=pytest.fail)
    nats = report["total_nats"]
    assert (report["format"], report["bytes"]) == (1, TEXT_FILE.stat().st_size)
    assert report["words"] == len(TEXT.split())
    assert report["perplexity"] == pytest.approx(math.exp(nats / report["tokens"]))
    assert report["bits_per_byte"] == pytest.approx(nats / math.log(2) / report["bytes"])
    assert report["word_perplexity"] == pytest.approx(math.exp(nats / report["words"]))
    for part in ("documents", "windows"):
        assert sum(row["total_nats"] for row in report[part]) == pytest.approx(nats)
        assert sum(row["tokens"] for row in report[part]) == report["tokens"]
    printed = run(TEXT)[1]
    assert f"{report['perplexity']:.2f}" in printed
    assert f"{report['bits_per_byte']:.4f}" in printed


def test_every_option_reaches_the_protocol(run):
    options = "--window 9 --stride 4 --no-bos --documents lines --batch-size 3 --dtype float64"
    protocol = json.loads(run(TEXT, *options.split(), "--device", "cpu", "--json")[1])["protocol"]
    expected = {"window": 9, "stride": 4, "bos": False, "documents": "lines", "batch_size": 3}
    assert protocol.items() >= (expected | {"dtype": "float64", "device": "cpu"}).items()


@pytest.mark.parametrize("mode", ["whole", "lines", "jsonl"])
def test_a_file_saved_on_windows_gives_the_same_report(run, mode):
    text = "\n".join(json.dumps({"text": line}) for line in LINES) if mode == "jsonl" else TEXT
    clean = run(text, "--documents", mode, "--json")
    assert clean[0] == 0
    assert run("\ufeff" + text.replace("\n", "\r\n"), "--documents", mode, "--json") == clean


def test_the_same_documents_as_lines_or_records_give_the_same_totals_and_hash(run):
    records = "\n\n".join(json.dumps({"id": 1, "text": line}) for line in LINES)
    lines = json.loads(run(TEXT, "--documents", "lines", "--json")[1])
    jsonl = json.loads(run(records, "--documents", "jsonl", "--json")[1])
    jsonl["protocol"]["documents"] = "lines"
    for key in ("total_nats", "windows", "protocol"):
        assert jsonl[key] == lines[key]
    assert [row["bytes"] for row in lines["documents"]] == [len(x.encode()) for x in LINES]


def test_a_revision_of_a_folder_gets_a_warning(run):
    status, out, err = run(TEXT, "--revision", "v2")
    assert (status, out) == run(TEXT)[:2]
    assert "the revision v2 has no effect" in err


def test_unscored_text_is_flagged(run):
    assert "unscored" not in run(TEXT)[1]
    assert "4 tokens of the text went unscored" in run(TEXT, "--no-bos", "--documents", "lines")[1]


def test_a_long_run_shows_progress_on_standard_error_alone(run, monkeypatch):
    _, report, quiet = run(TEXT, "--json")
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    _, out, err = run(TEXT, "--json")
    windows = len(json.loads(report)["windows"])
    assert (out, quiet) == (report, "")
    assert f"{windows}/{windows}" in err


@pytest.mark.parametrize(
    ("data", "options", "kind", "cause"),
    [
        ("", "", "gpt2", "is empty"),
        (b"caf\xe9", "", "gpt2", "not UTF-8"),
        (TEXT, "", "masked", "masked model"),
        (TEXT, "--window 33", "gpt2", "beyond the context"),
        (TEXT, "--window 8 --stride 8", "gpt2", "--stride 7 or --no-bos"),
        (TEXT, "--stride 0", "gpt2", "--stride: needs a whole number above 0"),
        (TEXT, "--documents jsonl", "gpt2", "line 1 is not valid JSON"),
        (TEXT, "", None, "no such folder"),
        ('{"\\u001b[2J": 1}', "--documents jsonl", "gpt2", r"\x1b[2J"),
    ],
    ids=lambda value: repr(value)[:22],
)
def test_bad_input_gets_one_line(run, data, options, kind, cause):
    status, out, err = run(data, *options.split(), kind=kind)
    assert (status != 0, out, err.count("\n")) == (True, "", 1)
    assert cause in err


def test_standard_input_gives_the_same_report_and_no_noise(run):
    done = in_a_process("score", "-", "--model", folder("gpt2"), "--json", input=TEXT.encode())
    assert (done.returncode, done.stderr) == (0, b"")
    assert json.loads(done.stdout) == json.loads(run(TEXT, "--json")[1])


def test_an_unknown_model_gets_one_line():
    offline = "import os; os.environ['HF_HUB_OFFLINE'] = '1'"
    done = in_a_process("score", TEXT_FILE, "--model", "nobody/nothing", setup=offline, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "cannot load the model nobody/nothing" in done.stderr


@pytest.mark.parametrize("package", ["torch", "transformers"])
def test_a_missing_extra_gets_one_line(package):
    hide = f"sys.modules[{package!r}] = None"
    done = in_a_process("score", TEXT_FILE, "--model", "any", setup=hide, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "[models]" in done.stderr
    assert in_a_process("score", "--help", setup=hide).returncode == 0
