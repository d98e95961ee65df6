"""The preview follows edits, and never shows what the sources no longer say."""

import io
import zipfile
from urllib.request import urlopen

import pytest

from scripts.evidence.measure.preview import preview
from scripts.site import wheel

PAGE, NOTEBOOK = "walkthrough/3-total", "notebooks/by-hand"
THREE_PAGES = f"""
exclude_docs: |
  overrides/
  *.md
  *.py
  !/{PAGE}.md
  !/{NOTEBOOK}.py
  !/reference/formulas.md
"""
FIGURE = """
import perplexity_guide as pg
from drawing import style

def news():
    figure, axes = style.canvas(20, "One word")
    style.label(axes, 50, 10, pg.NEWS)
    return figure
"""


def append(path, text):
    path.write_text(path.read_text("utf-8") + text, "utf-8")


@pytest.mark.slow
def test_edits_to_a_page_and_to_the_library_show(tmp_path):
    with preview(tmp_path, THREE_PAGES) as site:
        site.wait_for(f"{PAGE}.html", "</html>")

        site.edit(f"docs/{PAGE}.md", "\n# ", "\n# Edited: ")
        site.wait_for(f"{PAGE}.html", "Edited: ")
        site.wait_for("reference/formulas.html", "Edited: ")

        # A name in the library, which a figure and a notebook both show.
        append(tmp_path / "snippets/perplexity_guide/__init__.py", 'NEWS = "old"\n')
        (tmp_path / "snippets/lessons/news.py").write_text(FIGURE, "utf-8")
        append(tmp_path / f"docs/{PAGE}.md", "\n/// figure | news.news #fig-news\nNews.\n///\n")
        cell = '\n# %%\nimport perplexity_guide\nprint("news:", perplexity_guide.NEWS)\n'
        append(tmp_path / f"docs/{NOTEBOOK}.py", cell)
        site.wait_for(f"{NOTEBOOK}.html", "news: old")

        site.edit("snippets/perplexity_guide/__init__.py", 'NEWS = "old"', 'NEWS = "new"')
        site.wait_for(f"{PAGE}.html", ">new</text>")
        site.wait_for(f"{NOTEBOOK}.html", "news: new")
        with urlopen(f"{site.base}library/{wheel.current().name}") as response:
            library = zipfile.ZipFile(io.BytesIO(response.read()))
        assert b'NEWS = "new"' in library.read("perplexity_guide/__init__.py")
