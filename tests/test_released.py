"""A program that follows the user docs of a release keeps working.

Addresses and anchors are held by permalinks.txt, and JSON keys by the tests of each command.
"""

import argparse
import inspect
import re
from pkgutil import resolve_name

import pytest

from perplexity_guide.api import Options
from perplexity_guide.cli import build_parser
from tests.released import RELEASED

NAMES = RELEASED["entries"] | RELEASED["imports"]


def check_calls_still_fit(function, released):
    signature = inspect.signature(function)
    now = [name for name in signature.parameters if name != "self"]
    positional = [name.rstrip("=") for name in released if not name.startswith("*")]
    assert now[: len(positional)] == positional
    instance = [None] if "self" in signature.parameters else []
    required = [name for name in released if not name.endswith("=")]
    signature.bind(*instance, **dict.fromkeys(required))
    signature.bind(*instance, **{name.strip("*="): None for name in released})
    signature.bind(*instance, *positional)


def check_name(name, parameters):
    path, _, last = name.rpartition(".")
    owner = resolve_name(path)
    if inspect.isclass(owner) and not hasattr(owner, last):  # an attribute of its instances
        assert re.search(rf"^    {last}:|self\.{last}\b.* = ", inspect.getsource(owner), re.M)
        return
    found = resolve_name(name)
    if parameters is not None:
        check_calls_still_fit(found, parameters)


@pytest.mark.parametrize(
    "needs_torch", [False, pytest.param(True, marks=pytest.mark.models)], ids=["plain", "torch"]
)
def test_every_released_name_imports_and_takes_its_arguments(needs_torch):
    for name, parameters in NAMES.items():
        if needs_torch == (".causal_model." in name or ".training." in name):
            check_name(name, parameters)


@pytest.mark.parametrize("name", ["perplexity_guide.sliding.windows", "perplexity_guide.Tally.sum"])
def test_a_lost_name_is_caught(name):
    with pytest.raises((AssertionError, AttributeError)):
        check_name(name, None)


@pytest.mark.parametrize("changed", [lambda b, a: 0, lambda a, b: 0, lambda a, *, b=0: 0])
def test_a_changed_signature_is_caught(changed):
    with pytest.raises((AssertionError, TypeError)):
        check_calls_still_fit(changed, ["a", "b="])


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_every_released_flag_and_choice_is_accepted(command):
    [commands] = [a for a in build_parser()._actions if isinstance(a, argparse._SubParsersAction)]
    options = commands.choices[command]._option_string_actions
    for flag, choices in RELEASED["flags"][command].items():
        assert set(choices) <= set(options[flag].choices or [])


def test_every_released_option_of_score_is_accepted():
    keys = {"text_key", "prompt_key", "completion_key", "messages_key"}
    assert {"bos", "batch_size", "revision", "device", "dtype", *keys} <= Options.__optional_keys__
