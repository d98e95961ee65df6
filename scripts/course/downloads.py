"""Add the downloads to a built site."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from playwright.sync_api import Browser

from scripts.course import book, figures, homework, links, sheet
from scripts.course.hooks.solutions import solutions_wanted
from scripts.course.lecture.slides import LECTURES
from scripts.tools.archive import zipped

SITE_ZIP = "perplexity-site.zip"
SOLVED_ZIP = "perplexity-homework-solution.zip"


def add(site: Path, config: MkDocsConfig, browser: Browser) -> None:
    folder = site / links.FOLDER
    folder.mkdir(exist_ok=True)  # every build puts the students' homework there
    print("Printing the book, the formula sheet and the slides", flush=True)
    book.write(folder / "perplexity-book.pdf", site, config, browser)
    sheet.write(folder / "perplexity-formulas.pdf", site, config, browser)
    for lecture in LECTURES:
        _print_slides(folder / lecture.handout, site / "teach" / lecture.deck, browser)
    print("Packing the figures and the site", flush=True)
    figures.write_zip(folder / "perplexity-figures.zip", site, browser)
    if solutions_wanted():
        (folder / SOLVED_ZIP).write_bytes(homework.archive(solutions=True))
    # The copy in the zip links to every download but the zip itself, which does not exist yet.
    links.add(site)
    (folder / SITE_ZIP).write_bytes(offline_zip(site))
    links.add(site)


def offline_zip(site: Path) -> bytes:
    return zipped(_for_disk(site), "perplexity-site")


def _print_slides(path: Path, deck: Path, browser: Browser) -> None:
    with browser.new_context(color_scheme="light") as context:
        page = context.new_page()
        page.set_default_timeout(300_000)
        page.goto(f"{deck.as_uri()}?print-pdf")
        page.wait_for_selector(".pdf-page")
        page.evaluate("document.fonts.ready.then(() => null)")
        page.pdf(path=path, prefer_css_page_size=True, print_background=True, tagged=True)


def _for_disk(site: Path) -> dict[str, bytes]:
    """The site's files, less those that only a web server or a debugger would read."""
    return {
        path.relative_to(site).as_posix(): path.read_bytes()
        for path in site.rglob("*")
        if path.is_file() and not any(map(path.match, ("404.html", "sitemap.xml*", "*.map")))
    }
