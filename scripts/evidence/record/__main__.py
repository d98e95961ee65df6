"""Make recordings again: those named, or else all that are not slow."""

import argparse
import sys

from scripts.evidence.record import COMMAND, names, recorder, short_names
from scripts.evidence.store import save


def main(arguments: list[str]) -> None:
    known = names()
    if arguments and arguments[0] in known and hasattr(recorder(arguments[0]), "main"):
        recorder(arguments[0]).main(f"{COMMAND} {arguments[0]}", arguments[1:])
        return
    parser = argparse.ArgumentParser(prog=COMMAND, description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(known)}")
    wanted = parser.parse_args(arguments).names or short_names()
    for name in wanted:  # all are checked first, since a run can take minutes
        if name not in known:
            parser.error(f"there is no recorder {name}, only {', '.join(known)}")
        if hasattr(recorder(name), "main"):
            parser.error(f"{name} takes arguments of its own, so name it alone")
    for name in wanted:
        save(name, recorder(name).record(), f"{COMMAND} {name}", recorder(name).MODELS)
        print(f"recorded {name}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
