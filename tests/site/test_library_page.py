"""The library's reference page, which mkdocstrings makes from the docstrings."""

import inspect
import re
from pkgutil import resolve_name

import pytest

import perplexity_guide as pg
from scripts.paths import DOCS
from scripts.site.docstrings import EXAMPLE, fence_examples
from tests.released import RELEASED, shown_imports

PAGE = "reference/library.html"


@pytest.fixture
def entries(site):
    """The ids of the headings alone: a hidden anchor documents nothing."""
    page = (site / PAGE).read_text("utf-8")
    return set(re.findall(r'<h\d id="(perplexity_guide\.[\w.]+)"', page))


def test_the_whole_top_level_interface_has_entries(entries):
    tally = [f"Tally.{name}" for name in dir(pg.Tally) if not name.startswith("_")]
    names = [name for name in pg.__all__ if not inspect.ismodule(getattr(pg, name))]
    assert {f"perplexity_guide.{name}" for name in [*names, *tally]} <= entries


def test_every_released_entry_is_still_a_heading(entries):
    assert set(RELEASED["entries"]) <= entries


@pytest.mark.models
def test_whatever_a_lesson_imports_has_an_entry():
    names = re.findall(r"(?m)^::: (\S+)", (DOCS / "reference/library.md").read_text("utf-8"))
    documented = list(map(resolve_name, names))
    imported = {name: resolve_name(name) for name in shown_imports()}
    assert "perplexity_guide.ngram.NgramModel" in imported
    missing = {name for name, one in imported.items() if not any(one is d for d in documented)}
    assert {name for name in missing if not inspect.ismodule(imported[name])} == set()


def test_an_example_shows_as_code_and_not_as_a_quotation(visit):
    page = visit(PAGE)
    entry = page.locator("[id='perplexity_guide.perplexity'] ~ .doc-contents")
    example = EXAMPLE.search(inspect.getdoc(pg.perplexity))[0]
    assert entry.locator("pre").first.inner_text().strip() == example
    assert page.locator("article blockquote").count() == 0


def test_each_example_of_a_docstring_gets_its_own_fence():
    fenced = fence_examples("Sum.\n\n>>> 1 + 1\n2\n\nOr >>> this.\n\n>>> 3", "m", ["f"])
    assert fenced == (
        "Sum.\n\n```pycon {.ran}\n>>> 1 + 1\n2\n```\n\nOr >>> this.\n\n```pycon {.ran}\n>>> 3\n```"
    )


def test_an_example_is_copied_with_an_import_of_the_names_that_it_uses():
    assert 'data-imports="from m import f"' in fence_examples(">>> f(x)", "m", ["f", "g"])
