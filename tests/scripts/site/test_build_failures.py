"""A fault in a page stops the strict build and names the page."""

import logging

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from pymdownx.snippets import SnippetMissingError

from drawing import style
from lessons.walkthrough import perplexity
from scripts.paths import ROOT

EQUATION = '$$\nx = 1\n$$ {#eq-x name="One" check=check-x}\n'
DOCTEST = "```pycon {#check-x}\n>>> 1\n1\n```\n"


@pytest.fixture
def build_page(tmp_path, caplog):
    """Build one page with the site's own extensions and checks; return its HTML."""

    def run(text):
        (tmp_path / "docs").mkdir()
        (tmp_path / "docs/lesson.md").write_text(f"# Lesson\n\n{text}", "utf-8")
        config = load_config(
            str(ROOT / "mkdocs.yml"),
            docs_dir=str(tmp_path / "docs"),
            site_dir=str(tmp_path / "site"),
            nav=["lesson.md"],
            plugins=[],
            hooks=["scripts/site/hooks/anchors.py"],
            strict=True,
        )
        with caplog.at_level(logging.WARNING, "mkdocs"):
            build(config)
        return (tmp_path / "site/lesson.html").read_text("utf-8")

    return run


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("```python\n1 / 0\n```", "ZeroDivisionError"),
        ("```pycon\n>>> 1 + 1\n3\n```", "Expected:\n    3"),
        ("```pycon\n1 + 1\n```", "a doctest failed"),
        ("```py\n1 / 0\n```", "so that it is run"),
        ("```\n1 / 0\n```", "needs a language"),
        ("```values\nx = 1\n```\n\n```python\nx\n```", "NameError"),
        ('```python\n--8<-- "listings/nothing.py"\n```', "could not be found"),
        ("It is {{ 1 / 0 }}.", "ZeroDivisionError"),
        ("It is {{1 + 1}}.", "mistyped"),
        (r"Bad $\frac{1}$ math", "bad formula"),
        (r"Bad $\nosuch$ math", "Undefined control sequence"),
        ("An open $x + 1 and no more", "unclosed formula"),
        ("$$\nx = 1\n\nand on", "must be closed"),
        (f"No blank line\n{EQUATION}\n{DOCTEST}", "unclosed formula"),
        ("$$\nx = 1\n$$", "its id, name and doctest"),
        (EQUATION, "missing doctest, check-x"),
        ("[gone](gone.md)", "not found"),
        ("[gone](#gone)", "no such anchor"),
        ("/// figure | walkthrough.perplexity.nothing #fig-x\nCaption.\n///", "AttributeError"),
        ("/// figure | walkthrough.perplexity.tree\nCaption.\n///", "name #id"),
        ("/// figure | walkthrough.perplexity.tree #fig-x\n///", "no caption"),
        ("/// figur | walkthrough.perplexity.tree #fig-x\nCaption.\n///", "mistyped"),
        ("/// widget | nothing #try-x\n///", "cannot bundle"),
    ],
)
def test_a_fault_fails_the_build_and_names_the_page(build_page, caplog, text, cause):
    with pytest.raises((Abort, SnippetMissingError)):
        build_page(text)
    assert "lesson.md" in caplog.text
    assert cause in caplog.text


@pytest.mark.parametrize(
    ("alt", "colour", "cause"), [("", style.INK, "text alternative"), ("Red", "red", "dark twin")]
)
def test_a_figure_needs_its_text_and_the_palette(
    build_page, caplog, monkeypatch, alt, colour, cause
):
    fig, ax = style.figure(1, alt)
    ax.plot([0, 1], color=colour)
    monkeypatch.setattr(perplexity, "tree", lambda: fig)
    with pytest.raises(Abort):
        build_page("/// figure | walkthrough.perplexity.tree #fig-x\nCaption.\n///")
    assert cause in caplog.text


def test_a_sound_page_builds_and_its_code_is_left_alone(build_page):
    html = build_page(
        f"{EQUATION}\n{DOCTEST}\n```python\nx = 1 / 3\n```\n\n"
        "A third is {{ x:.2f }}, or $x^{{{ 1 + 1 }}}$, for \\$5. Write `{{ x }}` or `$x`.\n\n"
        "```text\n{{ 1 / 0 }} $$\n```\n\n```python {.models}\n1 / 0\n```\n"
    )
    assert "A third is 0.33" in html
    assert '<annotation encoding="application/x-tex">x^{2}</annotation>' in html
    assert "for $5. Write <code>{{ x }}</code> or <code>$x</code>" in html
    assert "{{ 1 / 0 }} $$" in html
