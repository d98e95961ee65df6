"""The command `perplexity-guide`: a thin shell over the library.

Each sub-command is a module here with `HELP`, `add_arguments(parser)` and `run(args)`. It
refuses bad input by raising `ValueError`, and imports torch, if at all, inside `run`.
"""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from perplexity_guide.cli.parsing import PROGRAM, Parser, one_line
from perplexity_guide.cli.signals import as_interrupts

COMMANDS = ("score", "diverge", "logprobs", "compare", "site")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one sub-command and return the exit status. A failure is one line on standard error."""
    signals: list[int] = []
    try:
        with as_interrupts(signals):
            _run(sys.argv[1:] if argv is None else argv)
    except BrokenPipeError:  # a reader such as `head` has seen enough
        return 141
    except (ValueError, OSError) as error:
        _report(error)
        return 1
    except MemoryError:
        _report("out of memory")
        return 1
    except KeyboardInterrupt as interrupt:
        _report(str(interrupt) or "interrupted")
        return 128 + (signals[0] if signals else signal.SIGINT)
    return 0


def _run(argv: Sequence[str]) -> None:
    if sys.stdout is None:
        raise ValueError("standard output is closed, so the result would be lost")
    if isinstance(sys.stdout, io.TextIOWrapper):  # not every console can show every character
        sys.stdout.reconfigure(errors="backslashreplace")
    named = [name for name in COMMANDS if name in argv[:1]]
    parser = build_parser(named or COMMANDS)
    try:
        args = parser.parse_args(argv)
        args.run(args)
    finally:
        _flush_output()


def _flush_output() -> None:
    try:
        sys.stdout.flush()
    except OSError as error:
        # Python would flush again at exit, and report the same failure in its own words.
        with Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise
        raise ValueError(f"cannot write to standard output: {error.strerror}") from None


def _report(problem: object) -> None:
    if sys.stderr is not None:  # if it is closed, `print` would write to standard output
        with suppress(OSError):  # the terminal may be gone
            print(one_line(problem), file=sys.stderr)


def build_parser(commands: Sequence[str] = COMMANDS) -> argparse.ArgumentParser:
    """The parser of the command line, which also writes the manual's option lists."""
    parser = Parser(prog=PROGRAM, description="Measure perplexity, and say how it was measured.")
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {version(PROGRAM)}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in commands:
        command = import_module(f"{__name__}.{name}")
        subparser = subparsers.add_parser(name, help=command.HELP, description=command.HELP)
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run)
    return parser
