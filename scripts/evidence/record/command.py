"""The command that makes some recordings again, from a package that has a module for each."""

import argparse
from collections.abc import Sequence
from importlib import import_module

from scripts.evidence.record.store import save


def record_named(command: str, description: str | None, package: str, known: Sequence[str]) -> None:
    """Record the modules that the command line names, or else all the known ones."""
    parser = argparse.ArgumentParser(prog=command, description=description)
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(known)}")
    names = parser.parse_args().names or known
    if unknown := set(names) - set(known):
        parser.error(f"no such recording: {', '.join(sorted(unknown))}")
    for name in names:
        module = import_module(f"{package}.{name}")
        save(name, module.record(), f"{command} {name}", module.MODELS)
        print(f"recorded {name}", flush=True)
