"""`perplexity-guide logprobs`, from a file to what is printed."""

import gzip
import json
import math
import subprocess
import sys

import pytest

from perplexity_guide.cli import main

ARRAYS = {"tokens": ["A", " red", " fox", "."], "token_logprobs": [None, -4.0, -2.0, -0.3]}
ECHO = {"choices": [{"logprobs": ARRAYS}], "usage": {"prompt_tokens": 3, "completion_tokens": 1}}


def ollama(token, logprob, model="m"):
    entry = {"token": token, "logprob": logprob, "bytes": list(token.encode())}
    return {"model": model, "logprobs": [entry]}


@pytest.fixture
def logprobs(tmp_path, capsys):
    def run(content, *options):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / "saved.json").write_bytes(text.encode())
        status = main(["logprobs", str(tmp_path / "saved.json"), *options])
        return status, *capsys.readouterr()

    return run


def test_it_says_that_the_prompt_was_scored_and_what_was_left_out(logprobs):
    status, out, _ = logprobs(ECHO)
    assert status == 0
    assert out.splitlines() == [
        "Scored          the prompt",
        "Perplexity      20.0855",
        "Nats per token  3",
        "Bits per byte   unknown: no byte counts",
        "Tokens          2, and 1 with no context, left out",
    ]


def test_it_says_that_the_output_was_scored(logprobs):
    _, out, _ = logprobs(ECHO, "--part", "output")
    assert "the output" in out and "1.34986" in out and "no test on held-out text" in out


def test_the_json_has_the_totals(logprobs):
    found = json.loads(logprobs(ollama("né", -3 * math.log(2)), "--json")[1])
    assert found["perplexity"] == pytest.approx(8)
    assert found["bits_per_byte"] == pytest.approx(1)
    assert [found[key] for key in ("format", "part", "tokens", "bytes")] == [1, "output", 1, 3]


def test_infinity_is_a_string_and_its_token_stays_text(logprobs):
    zero = ollama("\x1b[2J", -3.4028235e38)
    assert json.loads(logprobs(zero, "--json")[1])["perplexity"] == "inf"
    assert "probability zero: 1, first '\\x1b[2J'" in logprobs(zero)[1]


def test_a_file_saved_on_windows_gives_the_same_result(logprobs):
    lines = [json.dumps(ollama("猫", value), ensure_ascii=False) for value in (-1, -3)]
    clean = logprobs("\n".join(lines))
    assert "7.38906" in clean[1] and "in 2 responses" in clean[1]
    assert logprobs("\ufeff" + "\r\n\r\n".join(lines) + "\r\n") == clean


def test_pooling_different_models_is_pointed_out(logprobs):
    assert "2 models: 'm', 'n'" in logprobs([ollama("a", -1), ollama("a", -1, "n")])[1]


@pytest.mark.parametrize(("choice", "nats"), [("0", 1), ("1", 4), ("all", 5)])
def test_choice_picks(logprobs, choice, nats):
    two = {"choices": [{"logprobs": {"token_logprobs": [value]}} for value in (-1, -4)]}
    assert json.loads(logprobs(two, "--json", "--choice", choice)[1])["total_nats"] == nats


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ollama("a", -9999.0), "outside the top 20"),
        ({"choices": [{"logprobs": None}]}, "no log-probabilities"),
        ("<html>502 Bad Gateway</html>", "not JSON"),
        ("", "empty"),
    ],
)
def test_a_refusal_is_one_line_that_names_the_file_and_the_cause(logprobs, content, cause):
    status, out, err = logprobs(content)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "saved.json" in err and cause in err


def test_it_reads_standard_input_without_torch():
    program = (
        "import sys; sys.modules.update(torch=None, transformers=None, tqdm=None)\n"
        "from perplexity_guide.cli import main; sys.exit(main(['logprobs', '-']))"
    )
    command = [sys.executable, "-c", program]
    assert "20.0855" in subprocess.check_output(command, input=json.dumps(ECHO), text=True)


def test_a_reader_that_stops_early_causes_no_message():
    command = [sys.executable, "-m", "perplexity_guide", "logprobs", "-"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        process.stdout.close()
        _, errors = process.communicate(json.dumps(ECHO))
    assert (process.returncode, errors) == (141, "")


LINES = "\n".join(json.dumps(ollama("猫", value), ensure_ascii=False) for value in (-1, -3))
EVENTS = "".join(f"event: chunk\nid: 1\ndata: {line}\n\n" for line in LINES.splitlines())


@pytest.mark.parametrize("text", [LINES, EVENTS], ids=["lines", "events"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(("name", "pack"), [("a.jsonl", bytes), ("a.jsonl.gz", gzip.compress)])
def test_encoding_and_compression_change_nothing(tmp_path, capsys, text, encoding, name, pack):
    (tmp_path / name).write_bytes(pack(text.replace("\n", "\r\n").encode(encoding)))
    assert main(["logprobs", str(tmp_path / name), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["total_nats"], found["bytes"], found["responses"]) == (4, 6, 2)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", gzip.compress(LINES.encode(), mtime=0), "ends in .gz"),
        ("a.gz", gzip.compress(LINES.encode(), mtime=0)[:-20], "ended before"),
        ("a.gz", LINES.encode(), "Not a gzipped file"),
    ],
    ids=["not named so", "cut short", "not gzipped"],
)
def test_a_broken_gzip_file_is_refused(tmp_path, capsys, name, content, cause):
    (tmp_path / name).write_bytes(content)
    assert main(["logprobs", str(tmp_path / name)]) == 1
    assert cause in capsys.readouterr().err


def test_advice_is_given_as_flags(logprobs):
    assert "use --part both" in logprobs(ECHO | {"usage": None})[2]
    assert "use --choice" in logprobs(ECHO | {"choices": ECHO["choices"] * 2})[2]


def test_tokens_that_do_not_spell_the_text_are_pointed_out(logprobs):
    saved = [ollama("a", -1), ollama("a", -1) | {"response": "ab"}]
    assert "do not spell their text: 1, first response 2" in logprobs(saved)[1]
    assert json.loads(logprobs(saved, "--json")[1])["mismatched_responses"] == [2]


@pytest.mark.parametrize(
    ("values", "warns"),
    [([0.0] * 9, True), ([-2.5] + [0.0] * 8, True), ([0.0] * 8 + [-0.1], False), ([0.0], False)],
)
def test_log_probabilities_that_are_all_zero_get_a_warning(logprobs, values, warns):
    good = {"logprobs": [{"token": "a", "logprob": -1.0}]}
    doubtful = {"logprobs": [{"token": "a", "logprob": value} for value in values]}
    status, out, _ = logprobs([good, doubtful])
    assert status == 0
    assert ("is exactly 0: 1, first response 2" in out) == warns
