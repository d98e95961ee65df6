"""What a box shows when it runs, under the build's Python. test_every_box.py uses the page's."""

import json

import pytest

from runner import program


def run(code, *above, style="prompt", goes_on=False, check=None):
    """The result, and each kind of output with its text."""
    boxes = [{"code": text, "goesOn": False} for text in above]
    job = {
        "before": boxes,
        "box": {"code": code, "goesOn": goes_on},
        "style": style,
        "check": check,
    }
    shown = {}

    def emit(kind, text):
        shown[kind] = shown.get(kind, "") + text

    return program.run(json.dumps(job), emit), shown


def test_the_prompt_shows_every_value_and_a_cell_only_its_last():
    code = "1 + 1\nprint('a', end='')\nNone\n'b'"
    assert run(code) == ("ok", {"text": "2\na'b'\n"})
    assert run(code, style="cell") == ("ok", {"text": "a'b'\n"})


def test_the_boxes_above_run_first_and_silently():
    assert run("f()", "print(1)\ndef f(): return x", "x = 3\nx") == ("ok", {"text": "3\n"})


@pytest.mark.parametrize("slow_seconds", [-1, 1000])
@pytest.mark.parametrize(
    ("above", "code"),
    [
        ("x = [1]", "x.append(2)\nx"),
        ("x = {'a': 1}", "x['a'] += 1\nx"),
        ("x = 1", "x = x + 1\nx"),
        ("x = iter([1, 2])", "next(x)"),
        ("import random\nx = random.Random(0)", "x.random()"),
    ],
)
def test_a_second_run_gives_the_same_result(above, code, slow_seconds, monkeypatch):
    monkeypatch.setattr(program, "SLOW_SECONDS", slow_seconds)
    assert run(code, above) == run(code, above)


def test_a_slow_box_above_runs_again_only_when_it_changes(monkeypatch, tmp_path):
    monkeypatch.setattr(program, "SLOW_SECONDS", -1)
    log = tmp_path / "log"
    above = f"with open({str(log)!r}, 'a') as file: print('ran', file=file)\nx = "
    results = [run("x", above + value)[1]["text"] for value in "1122"]
    assert (results, log.read_text()) == (["1\n", "1\n", "2\n", "2\n"], "ran\n" * 2)


def test_a_name_that_was_deleted_from_the_code_is_gone():
    run("gone = 1")
    assert "NameError" in run("gone")[1]["error"]


def test_an_error_shows_the_readers_lines_alone():
    result, shown = run(
        "x = 1\nscore([2])\nx", "import perplexity_guide as pg\nscore = pg.perplexity"
    )
    assert (result, list(shown)) == ("error", ["error"])
    assert "Line 2\n    score([2])" in shown["error"] and "ValueError" in shown["error"]
    assert ".py" not in shown["error"]
    assert "Line 2\n    x = = 1" in run("x = 1\nx = = 1")[1]["error"]


def test_an_error_above_is_named_only_if_this_box_fails():
    assert run("2", "x = 1 / 0") == ("ok", {"text": "2\n"})
    assert "Box 1, above" in run("x", "x = 1 / 0")[1]["note"]


def test_a_box_that_demonstrates_an_error_goes_on():
    result, shown = run("1 / 0\n2", goes_on=True)
    assert (result, shown["text"], "ZeroDivisionError" in shown["error"]) == ("ok", "2\n", True)


@pytest.mark.parametrize(
    ("code", "result", "message"),
    [
        ("while True: print(1)", "error", "over the limit"),
        ("while True: print('a', end='')", "error", "over the limit"),
        ("while True:\n try: print(1)\n except Exception: pass", "error", "over the limit"),
        ("input()", "error", "Put the value in the code"),
        ("import no_such_package", "error", "your own computer"),
        ("bytearray(2**60)", "restart", "more memory"),
        ("raise SystemExit", "error", "exit()"),
    ],
)
def test_each_failure_gets_a_plain_message(code, result, message):
    found, shown = run(code)
    assert (found, message in shown["error"]) == (result, True)
    assert len(shown.get("text", "")) <= 100_000


def test_a_check_runs_only_after_code_that_has_no_error():
    assert run("x = 2", check="print(x)") == ("ok", {"text": "2\n"})
    assert "text" not in run("x = y", check="print(1)")[1]
