"""In the book, a heading or a box's title stays with what it introduces, wherever a page ends.

Where today's pages end changes with every edit, so each block is printed at many heights.
"""

import io

import pytest
from bs4 import BeautifulSoup
from mkdocs.config import load_config
from pypdf import PdfReader

from scripts.course import book, printing
from scripts.paths import ROOT
from tests.printed import letters

SPACE_ABOVE_MM = range(195, 250, 3)  # of a page that holds 255
# Where a block starts in the book, how many elements it has, its title, and what must follow that.
BLOCKS = {
    "an exercise": ("#teach-exercises--exercise-6", 3, "h2", "p + p"),
    "a long listing": ("details:has(.long)", 1, "summary", "code"),
}


@pytest.fixture(scope="module")
def config():
    return load_config(str(ROOT / "mkdocs.yml"), site_url=None)


@pytest.fixture(scope="module")
def whole_book(site, config):
    return BeautifulSoup(book.html(site, config), "html.parser")


@pytest.mark.parametrize("name", BLOCKS)
def test_a_title_is_never_left_at_the_foot_of_a_page(browser, site, config, whole_book, name):
    start, count, *parts = BLOCKS[name]
    first = whole_book.select_one(start)
    block = "".join(map(str, [first, *first.find_next_siblings()][:count]))
    parsed = BeautifulSoup(block, "html.parser")
    title, sequel = (letters(parsed.select_one(part).get_text())[:25] for part in parts)

    chapters = [
        book.Chapter("", f"at-{mm}", "", f'<div style="height: {mm}mm">Above</div>{block}')
        for mm in SPACE_ABOVE_MM
    ]
    source = printing.render("book.html", site, chapters=chapters, config=config)
    with printing.paper(browser, source, book.WIDTH_MM) as page:
        pdf = PdfReader(io.BytesIO(printing.pdf(page)))
    pages = [letters(page.extract_text()) for page in pdf.pages]
    titled = [text for text in pages if title in text]
    assert len(titled) == len(chapters)
    assert {"Above" in text for text in titled} == {True, False}  # some fit, and some move on
    assert [mm for mm, text in zip(SPACE_ABOVE_MM, titled, strict=True) if sequel not in text] == []
