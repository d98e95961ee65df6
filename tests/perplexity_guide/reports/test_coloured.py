"""Text that is shaded by surprisal, as a notebook and `score --html` show it."""

import math

import pytest
from bs4 import BeautifulSoup

import perplexity_guide as pg
from perplexity_guide.core.scored import ScoredToken
from perplexity_guide.reports import coloured
from tests.table_model import TableModel


def heading_and_text(*texts, label=""):
    """One document, in which each token has a surprisal of 1 bit."""
    shown = pg.ColouredText()
    shown.add([ScoredToken(0, i, None, text, -math.log(2)) for i, text in enumerate(texts)], label)
    return BeautifulSoup(shown.to_html(), "html.parser").find_all("p")[-2:]


def test_a_notebook_shows_the_first_tokens_and_says_so(monkeypatch):
    monkeypatch.setattr(coloured, "MOST_TOKENS", 3)
    whole, cut = (
        pg.ColouredText(pg.score_tokens([text], TableModel())) for text in ("xyz", "xyzw")
    )
    assert "Only the first" not in whole._repr_html_()
    assert "Only the first 3" in cut._repr_html_()
    assert ">z</span>" in cut._repr_html_()
    assert ">w</span>" not in cut._repr_html_()


def test_the_tokens_of_a_split_character_share_one_shade():
    heading, text = heading_and_text("a", "", "猫")
    assert heading.text == "Record 1: perplexity 2.00 over 3 tokens"
    assert [(span.text, span["title"]) for span in text] == [
        ("a", "1.00 bits"),
        ("猫", "2.00 bits"),
    ]


@pytest.mark.parametrize(
    ("character", "shown"),
    [
        ("\r", r"\r"),
        ("\0", r"\x00"),
        ("\x1b", r"\x1b"),
        ("\N{ZERO WIDTH SPACE}", r"\u200b"),
        ("\N{RIGHT-TO-LEFT OVERRIDE}", r"\u202e"),
        ("\n", "↵\n"),
        ("\t", "\t"),
        ("\N{ZERO WIDTH NON-JOINER}", "\N{ZERO WIDTH NON-JOINER}"),  # Persian is spelt with it
    ],
)
def test_a_control_character_is_shown_and_not_obeyed(character, shown):
    heading, text = heading_and_text(f"a{character}b", label=f"a{character}b")
    assert heading.bdi.text == text.text == f"a{shown}b"


def test_the_letters_of_a_word_stay_joined_across_its_tokens(browser):
    page = browser.new_page()
    widths = []
    for tokens in (["جلست"], ["ج", "ل", "س", "ت"]):
        page.set_content(f'<div style="float:left;font-size:50px">{heading_and_text(*tokens)[1]}')
        widths.append(page.locator("p").bounding_box()["width"])
    assert widths[1] == pytest.approx(widths[0], abs=1)
