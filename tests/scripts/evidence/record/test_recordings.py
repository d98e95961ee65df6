"""Each short recording is what the real model gives today."""

import json
import re

import pytest
from pytest import approx

from recordings import stored
from scripts.evidence.record import COMMAND, names, recorder, short_names
from scripts.evidence.record.__main__ import main
from scripts.evidence.store import revision
from tests.recorded import GPT2, SMALL, TINY

DECIMAL = re.compile(r" *-?\d+\.\d+ *")  # with its column's padding, which moves with its width


def assert_same(fresh, kept, where="result"):
    """Equal but for the last digits, which differ between processors."""
    if isinstance(kept, dict):
        assert list(fresh) == list(kept), where
        for key in kept:
            assert_same(fresh[key], kept[key], f"{where}.{key}")
    elif isinstance(kept, list):
        assert len(fresh) == len(kept), where
        for i, pair in enumerate(zip(fresh, kept, strict=True)):
            assert_same(*pair, f"{where}[{i}]")
    elif isinstance(kept, str):
        assert DECIMAL.split(fresh) == DECIMAL.split(kept), where
        for new, old in zip(DECIMAL.findall(fresh), DECIMAL.findall(kept), strict=True):
            last_digit = 10.0 ** -len(old.strip().partition(".")[2])
            assert float(new) == approx(float(old), rel=1e-3, abs=1.01 * last_digit), where
    elif isinstance(kept, float):
        assert fresh == approx(kept, rel=1e-3, abs=1.01e-3), where
    else:
        assert fresh == kept, where


@pytest.mark.parametrize("name", short_names())
def test_the_recording_is_not_stale(name):
    """If it is, run `make record`."""
    module, kept = recorder(name), stored(name)
    assert kept["models"] == {model: revision(model) for model in module.MODELS}
    assert_same(json.loads(json.dumps(module.record())), kept["result"])


@pytest.mark.parametrize(
    "stale",
    [{"a": [2.36, "is 1.25"]}, {"a": [2.35, "is 1.27"]}, {"a": [2.35, "was 1.25"]}, {"a": [2.35]}],
)
def test_a_stale_recording_is_noticed(stale):
    assert_same({"a": [2.35001, "is 1.25"]}, {"a": [2.35, "is 1.25"]})
    with pytest.raises(AssertionError):
        assert_same({"a": [2.35, "is 1.25"]}, stale)


@pytest.mark.parametrize(
    ("fresh", "kept"), [("B  151.95    8-bit", "B  151.951   8-bit"), ("on  0.000", "on -0.001")]
)
def test_a_last_digit_may_change_a_numbers_width(fresh, kept):
    assert_same(fresh, kept)
    with pytest.raises(AssertionError):
        assert_same(fresh.replace(".", "7."), kept)


@pytest.mark.parametrize("name", names())
def test_a_recording_holds_the_command_and_the_models_of_its_recorder(name):
    kept = stored(name)
    assert f"{kept['command']} ".startswith(f"{COMMAND} {name} ")
    if not hasattr(recorder(name), "main"):
        assert list(kept["models"]) == recorder(name).MODELS
    for model in kept["models"].keys() & {TINY, SMALL, GPT2}:
        assert kept["models"][model] == revision(model)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["units", "shared"], "no recorder shared"),
        (["units", "wikitext"], "name it alone"),
        (["wikitext"], "required: text, progress"),
        (["smoothing"], "required: programs"),
    ],
)
def test_a_wrong_command_is_refused_before_anything_runs(arguments, cause, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    printed = capsys.readouterr()
    assert cause in printed.err
    assert printed.out == ""
