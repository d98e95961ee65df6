"""The wheel that the site carries: the library and its command, and nothing else.

The repository's own wheel also packs the site's sources, and with them every solution.
"""

import tomllib
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hatchling.builders.wheel import WheelBuilder

from scripts.paths import ROOT, SNIPPETS

PROJECT = ROOT / "pyproject.toml"
LIBRARY = SNIPPETS / "perplexity_guide"
FOLDER = "library"  # of the site


class Wheel(NamedTuple):
    name: str
    content: bytes


def current() -> Wheel:
    """The wheel of the sources as they are now. A preview builds it again only if they change."""
    sources = [PROJECT, *LIBRARY.rglob("*.py")]
    return _build(frozenset((path, path.stat().st_mtime_ns) for path in sources))


@lru_cache(maxsize=1)
def _build(state_of_sources: object) -> Wheel:
    project = tomllib.loads(PROJECT.read_text("utf-8"))["project"]
    del project["readme"], project["optional-dependencies"]["site"]  # both need the repository
    # Git's ignore rules are not read, since a build from an installed package has none.
    files = {"packages": [LIBRARY.relative_to(ROOT).as_posix()], "ignore-vcs": True}
    config = {"project": project, "tool": {"hatch": {"build": files}}}
    with TemporaryDirectory() as folder:
        [path] = map(Path, WheelBuilder(str(ROOT), config=config).build(directory=folder))
        return Wheel(path.name, path.read_bytes())
