"""A parser that fails in one line, and passes over no flag in silence."""

import argparse
import sys
from typing import Any, NoReturn

from perplexity_guide.cli.flags import printable, with_flags

PROGRAM = "perplexity-guide"


class Parser(argparse.ArgumentParser):
    """Its result has `given`, which holds the options that were typed, by name."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.register("action", None, _Value)
        self.set_defaults(given={})

    def error(self, message: str) -> NoReturn:
        self.exit(2, one_line(f"{message} (see {self.prog} --help)") + "\n")


class Switch(argparse.BooleanOptionalAction):
    """A flag with an opposite, such as --bos and --no-bos."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        super().__call__(parser, namespace, values, option_string)
        _note(namespace, self.dest, option_string)


class _Value(argparse.Action):
    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        if values == "":  # as from a variable of the shell that is not set
            raise argparse.ArgumentError(self, "its value is empty")
        setattr(namespace, self.dest, values)
        _note(namespace, self.dest, f"{option_string} {values}")


def one_line(problem: object) -> str:
    return f"{PROGRAM}: {printable(with_flags(problem))}"


def _note(namespace: argparse.Namespace, name: str, typed: str) -> None:
    """The last value wins, so that a script's flags can be overridden. Say which one lost."""
    if (earlier := namespace.given.get(name, typed)) != typed and sys.stderr:
        problem = f"{earlier} has no effect, because {typed} comes after it"
        print(f"Warning: {printable(problem)}.", file=sys.stderr)
    namespace.given = namespace.given | {name: typed}
