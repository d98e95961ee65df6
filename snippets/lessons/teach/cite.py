"""The numbers of teach/cite.md."""

import os
from pathlib import Path
from typing import NamedTuple

import yaml


class Citation(NamedTuple):
    author: str
    title: str
    version: str
    year: int
    address: str
    """Empty if the build was not told where the site is published."""

    def bibtex(self) -> str:
        fields = {
            "author": f"{{{self.author}}}",  # the braces mark the name of a group
            "title": self.title,
            "year": self.year,
            "url": self.address,
            "note": f"Version {self.version}",
        }
        lines = [f"  {name:<6} = {{{value}}}," for name, value in fields.items() if value]
        return "\n".join(["@misc{perplexity-step-by-step,", *lines, "}"])


def citation(path: Path) -> Citation:
    """Read a CITATION.cff file. The address is the setting SITE_URL."""
    cff = yaml.safe_load(path.read_text("utf-8"))
    author, year = cff["authors"][0]["name"], cff["date-released"].year
    return Citation(author, cff["title"], cff["version"], year, os.environ.get("SITE_URL", ""))
