"""Turn the names of downloads into links, once their files exist.

A page names one as `**The book**{data-download=perplexity-book.pdf}`, which is plain text in a
plain build. A paragraph marked `{ data-without-downloads=yes }` shows only in a plain build.
"""

import os
import re
from pathlib import Path

FOLDER = "downloads"
NAME = re.compile(r'<strong data-download="(?P<file>[\w.-]+)">(?P<text>.*?)</strong>')
NOTICE = re.compile(r"<p [^>]*data-without-downloads[^>]*>.*?</p>", re.DOTALL)


def add(site: Path) -> None:
    for path in site.rglob("*.html"):
        html = path.read_text("utf-8")
        if (linked := _linked(html, path.parent, site / FOLDER)) != html:
            path.write_text(linked, "utf-8", newline="\n")


def _linked(html: str, here: Path, downloads: Path) -> str:
    def link(name: re.Match[str]) -> str:
        file = downloads / name["file"]
        if not file.exists():
            return name[0]
        href = Path(os.path.relpath(file, here)).as_posix()
        about = f"{file.suffix[1:].upper()}, {_size(file.stat().st_size)}"
        text = f"<strong>{name['text']}</strong>"
        # On a page read from disk, browsers ignore `download` and open what they can show.
        save = " download" if file.suffix == ".zip" else ""
        return f'<a href="{href}"{save}>{text}</a><br><small>{about}</small>'

    return NOTICE.sub("", NAME.sub(link, html))


def _size(count: int) -> str:
    return f"{count / 1e6:.1f}&nbsp;MB" if count >= 1e6 else f"{count / 1e3:.0f}&nbsp;kB"
