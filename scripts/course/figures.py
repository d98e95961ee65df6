"""Every figure of the built site as SVG and PNG, in the light theme, with a list of captions."""

import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag
from playwright.sync_api import Browser

from drawing import style
from scripts.site import licences
from scripts.tools.archive import zipped

FIGURE = re.compile(r'<figure [^>]*class="figure".*?</figure>', re.DOTALL)
PIXELS_PER_POINT = 4
MARGIN = 8  # points


class Figure(NamedTuple):
    id: str
    page: str
    svg: str
    description: str
    caption: str


def write_zip(path: Path, site: Path, browser: Browser) -> None:
    figures = list(find(site))
    files: dict[str, str | bytes] = {"LICENSE.txt": licences.text("text")}
    files["captions.txt"] = "\n".join(
        f"{p.id}\nFrom: {p.page}#{p.id}\nCaption: {p.caption}\nAlt text: {p.description}\n"
        for p in figures
    )
    # The browser draws the PNGs, so that their labels are set as they are on the pages.
    with browser.new_context(device_scale_factor=PIXELS_PER_POINT * 72 / 96) as context:
        page = context.new_page()
        for figure in figures:
            page.set_content(f'<body style="margin: 0">{figure.svg}')
            files[f"svg/{figure.id}.svg"] = figure.svg
            files[f"png/{figure.id}.png"] = page.locator("svg").first.screenshot()
    path.write_bytes(zipped(files, path.stem))


def find(site: Path) -> Iterator[Figure]:
    for path in sorted(site.rglob("*.html")):
        for markup in FIGURE.findall(path.read_text("utf-8")):
            if "<svg" not in markup:  # shaded text, which is not a drawing
                continue
            figure = BeautifulSoup(markup, "html.parser").figure
            assert figure and figure.svg and figure.figcaption
            for formula in figure.select("tex-math"):
                formula.replace_with(f"${formula.select('annotation')[0].get_text()}$")
            # The parser lower-cases names such as viewBox, which an SVG file needs as they were.
            svg = markup[markup.index("<svg") : markup.rindex("</svg>")]
            yield Figure(
                str(figure["id"]),
                path.relative_to(site).as_posix(),
                _standalone(svg, figure.svg),
                str(figure.svg["aria-label"]),
                " ".join(figure.figcaption.get_text().split()),
            )


def _standalone(svg: str, root: Tag) -> str:
    """Give an inline figure what the page supplied: its size, margin, colours, font and ground."""
    width, height = (float(side) + 2 * MARGIN for side in str(root["viewbox"]).split()[2:])
    body = re.sub(r'^<svg(?:"[^"]*"|[^">])*>', "", svg)
    colours = {name: colour for colour, name in style.CSS_NAMES.items()}
    body = re.sub(r"var\(--([\w-]+)[^)]*\)", lambda variable: colours[variable[1]], body)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width:g}pt" height="{height:g}pt" viewBox="0 0 {width:g} {height:g}" '
        f'font-family="Helvetica, Arial, sans-serif" font-size="{root.get("font-size", "12")}" '
        f'fill="{style.INK}" stroke-linejoin="round" xml:space="preserve">'
        f"<title>{html.escape(str(root['aria-label']))}</title>"
        f'<rect width="100%" height="100%" fill="{style.PAPER}"/>'
        f'<g transform="translate({MARGIN} {MARGIN})">{body}</g></svg>\n'
    )
