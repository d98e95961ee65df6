"""The citation and the sample of homework feedback that the pages under teach/ show."""

import os
from pathlib import Path
from typing import NamedTuple

import yaml

import perplexity_guide as pg
from homework import checks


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


def feedback() -> str:
    """What the homework's check tells a student who averages the perplexities of the rows."""

    def batch_perplexity(rows: list[list[float]], lengths: list[int]) -> float:
        each = [pg.perplexity(row[:n]) for row, n in zip(rows, lengths, strict=True)]
        return sum(each) / len(each)

    try:
        checks.batch_perplexity(batch_perplexity)
    except checks.CheckFailed as failure:
        return f"Not yet. {failure}"
    raise AssertionError("the check accepted a mean of perplexities")
