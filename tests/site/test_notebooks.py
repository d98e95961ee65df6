"""The three notebooks, as pages and as downloads."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from experiments import words
from scripts.paths import DOCS
from tests.site.test_theme_switch import expect_theme

NAMES = ["by-hand", "n-grams", "bits-per-byte"]


def saved(site, name):
    return nbformat.read(site / f"notebooks/{name}.ipynb", as_version=4)


def shown(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return "".join(o.text if "text" in o else o.data["text/plain"] + "\n" for o in outputs)


def chart(notebook, title):
    [bars] = re.findall(rf"^{title}: (.+)\.$", shown(notebook), re.MULTILINE)
    pairs = (bar.rsplit(" ", 1) for bar in bars.split("; "))
    return {name: float(value.replace(",", "").replace("∞", "inf")) for name, value in pairs}


@pytest.mark.parametrize("name", NAMES)
def test_a_download_is_a_valid_notebook_in_plain_markdown(site, name):
    notebook = saved(site, name)
    nbformat.validate(notebook)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert "$$\n" in prose
    assert re.findall(r"\{ ?[#.]|\{\{|^!!!|^\?\?\?|^///|\.md|\.py", prose, re.MULTILINE) == []


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_is_a_page_like_the_others(site, visit, name):
    source = (site / f"notebooks/{name}.html").read_text("utf-8")
    assert "jp-" not in source
    page, inks = visit(f"notebooks/{name}.html"), set()
    expect(page.locator(".equation .katex").first).to_be_visible()
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        expect_theme(page, theme)
        text = page.locator(".figure svg text").first
        inks.add(text.evaluate("text => getComputedStyle(text).fill"))
    assert len(inks) == 2


@pytest.mark.parametrize("name", NAMES)
def test_every_heading_has_an_explicit_id(name):
    source = (DOCS / f"notebooks/{name}.py").read_text("utf-8")
    headings = re.findall("^# #+ .+", source, re.MULTILINE)
    assert headings
    assert [heading for heading in headings if not re.search(r" \{#[\w-]+\}$", heading)] == []


def test_the_first_notebook_s_prose_fits_its_outputs(site):
    notebook = saved(site, "by-hand")
    assert re.search(r"N = 1200 +P = 0 +2\.350", shown(notebook))
    by_alpha = chart(notebook, "Perplexity at each alpha")
    assert (by_alpha["0"], by_alpha["0.3"], by_alpha["1"]) == (float("inf"), 6.39, 12)


def test_the_second_notebook_reaches_the_note_s_results(site):
    assert chart(saved(site, "n-grams"), "Test perplexity") == {
        "bigram, add-one": round(words.result(2).add_one),
        "bigram, tuned k": round(words.result(2).add_k),
        "unigram": round(words.result(1).interpolated),
        "bigram, interpolated": round(words.result(2).interpolated),
        "trigram, interpolated": round(words.result(3).interpolated),
    }


def test_the_third_notebook_reverses_its_ranking(site):
    notebook = saved(site, "bits-per-byte")
    per_token, per_byte = chart(notebook, "Perplexity per token"), chart(notebook, "Bits per byte")
    assert sorted(per_token, key=per_token.get) == sorted(per_token, key=per_byte.get, reverse=True)
    some_words, no_words = map(float, re.findall(r"([\d.]+) \(wrong\)", shown(notebook)))
    assert no_words < some_words < min(per_byte.values())
