"""The names and flags that the user docs of a release have shown.

In `released-interface.json`, `entries` are the headings of the library's reference and `imports`
what the pages import, each with its parameters: `*` marks a keyword-only one and `=` an optional
one. `flags` has each command's flags with their choices. Remove an item only with an upgrade step
in CHANGELOG.md.
"""

import json
import re

from scripts.paths import ROOT

RELEASED = json.loads((ROOT / "tests/data/released-interface.json").read_text("utf-8"))


def shown_imports():
    """What a reader sees imported from the library, in pages, listings and course material."""
    paths = [ROOT / "README.md", *(ROOT / "snippets").rglob("*.md")]
    for folder in ("docs", "snippets/listings", "snippets/course/homework"):
        paths += [path for path in (ROOT / folder).rglob("*") if path.suffix in (".md", ".py")]
    text = "\n".join(path.read_text("utf-8") for path in paths)
    shown = re.sub(r"(?s)```values.*?```", "", text)
    imports = re.findall(r"from (perplexity_guide[\w.]*) import (\w+(?:, \w+)*)", shown)
    return {f"{module}.{name}" for module, names in imports for name in names.split(", ")}
