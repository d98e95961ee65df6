"""Run a listing one named region at a time, so that a page can show each part with its output."""

import io
import re
from contextlib import redirect_stdout
from functools import cache
from types import SimpleNamespace
from typing import Any, NamedTuple

from scripts.paths import SNIPPETS

LISTINGS = SNIPPETS / "listings"
REGION = re.compile(r"^# --8<-- \[start:(\w+)\]\n(.*?)^# --8<-- \[end:\1\]$", re.M | re.S)


class Run(NamedTuple):
    """What each region printed, and the variables that the listing left behind."""

    printed: dict[str, str]
    names: SimpleNamespace


@cache
def run_listing(name: str) -> Run:
    path = LISTINGS / f"{name}.py"
    source = path.read_text(encoding="utf-8")
    if stray := REGION.sub("", source).strip():
        raise ValueError(f"{path.name} has code outside its regions: {stray.splitlines()[0]}")
    printed = {}
    names: dict[str, Any] = {"__name__": "__main__"}
    for region in REGION.finditer(source):
        above = "\n" * source.count("\n", 0, region.start(2))  # keeps tracebacks' line numbers
        with redirect_stdout(io.StringIO()) as output:
            exec(compile(above + region[2], path, "exec"), names)
        printed[region[1]] = output.getvalue().rstrip("\n")
    return Run(printed, SimpleNamespace(**names))
