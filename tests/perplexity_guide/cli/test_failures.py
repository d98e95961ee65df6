"""Failures that are not the input's fault each end the command with one line."""

import json
import os
import subprocess
import sys

import pytest

from perplexity_guide.cli import logprobs, main

RESPONSE = json.dumps({"logprobs": [{"token": "a", "logprob": -1}]})
COMMAND = [sys.executable, "-m", "perplexity_guide"]


def run(command, **options):
    done = subprocess.run(command, input=RESPONSE, stderr=subprocess.PIPE, text=True, **options)
    return done.returncode, done.stderr


@pytest.mark.parametrize("arguments", [["logprobs", "-"], ["logprobs", "--help"]])
def test_an_output_file_that_cannot_grow(arguments, tmp_path):
    with (tmp_path / "out").open("w") as out:
        command = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", *COMMAND, *arguments]
        buffered = os.environ | {"PYTHONUNBUFFERED": "", "PYTHONDONTWRITEBYTECODE": "1"}
        found = run(command, stdout=out, env=buffered)
    assert found == (1, "perplexity-guide: cannot write to standard output: File too large\n")


@pytest.mark.parametrize(("redirect", "name"), [(">&-", "output"), ("<&-", "input")])
def test_a_closed_standard_stream(redirect, name):
    status, errors = run(["sh", "-c", f'exec "$@" {redirect}', "sh", *COMMAND, "logprobs", "-"])
    assert (status, errors.count("\n")) == (1, 1)
    assert f"standard {name}" in errors and "closed" in errors


@pytest.mark.parametrize(
    ("error", "status", "line"),
    [(MemoryError(), 1, "out of memory"), (KeyboardInterrupt(), 130, "interrupted")],
    ids=["memory", "ctrl-c"],
)
def test_a_run_that_is_cut_short(error, status, line, monkeypatch, capsys):
    def fail(args):
        raise error

    monkeypatch.setattr(logprobs, "run", fail)
    assert main(["logprobs", "-"]) == status
    assert capsys.readouterr() == ("", f"perplexity-guide: {line}\n")
