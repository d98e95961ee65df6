"""The permanent links: every address and anchor that the site has promised to keep.

python -m scripts.site.permalinks add [SITE]     add a build's new links to permalinks.txt
python -m scripts.site.permalinks check [SITE]   name the listed links that a build has lost
"""

import argparse
import posixpath
import sys
from functools import cache
from pathlib import Path

from bs4 import BeautifulSoup

from scripts.paths import ROOT

LIST = ROOT / "permalinks.txt"
HEADER = "# Links that must keep working. Remove none. Add: python -m scripts.site.permalinks add"
LINKABLE = (
    "article :is(h1, h2, h3, h4, h5, h6, dt, section, figure, .equation, .widget, .highlight)[id],"
    "article [id^=exercise-], article [id^=solution-], article a[id]:not([href]),"
    ".slides > section[id]"
)


def listed(path: Path = LIST) -> set[str]:
    lines = path.read_text("utf-8-sig").splitlines() if path.exists() else []
    return {line.strip() for line in lines if line.strip() and not line.startswith("#")}


def offered(site: Path) -> set[str]:
    """The links into a built site that a syllabus might hold."""
    links = {path.relative_to(site).as_posix() for path in site.rglob("*.ipynb")}
    for path in site.rglob("*.html"):
        address, page = path.relative_to(site).as_posix(), _parse(path.read_text("utf-8"))
        if address != "404.html":
            links |= {address, *(f"{address}#{tag['id']}" for tag in page.select(LINKABLE))}
    return links


def lost(links: set[str], site: Path) -> list[str]:
    """The links that lead nowhere in a built site, even by way of a redirect."""

    @cache
    def anchors(address: str, hops: int = 5) -> set[str]:
        path = site / address
        if not path.is_file() or not hops:
            return set()
        if path.suffix != ".html":
            return {""}
        page = _parse(path.read_text("utf-8"))
        if redirect := page.find("meta", {"http-equiv": "refresh"}):
            target, _, anchor = str(redirect["content"]).partition("url=")[2].partition("#")
            moved = posixpath.normpath(posixpath.join(posixpath.dirname(address), target))
            there = anchors(moved, hops - 1)
            # A redirect that names an anchor of its own cannot also keep the reader's.
            return there if not anchor else {""} if anchor in there else set()
        return {"", *(str(tag["id"]) for tag in page.find_all(id=True))}

    parts = {link: link.partition("#") for link in links}
    return sorted(link for link, (page, _, anchor) in parts.items() if anchor not in anchors(page))


def add(site: Path, path: Path = LIST) -> int:
    """Add a build's links to the list, drop none, and say how many were new."""
    old = listed(path)
    new = offered(site) - old
    path.write_text("\n".join([HEADER, *sorted(old | new), ""]), "utf-8", newline="\n")
    return len(new)


def _parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m scripts.site.permalinks", description="Keep the list of permanent links."
    )
    parser.add_argument("action", choices=["add", "check"])
    parser.add_argument("site", nargs="?", type=Path, default=ROOT / "site", help="a default build")
    parser.add_argument("--list", type=Path, default=LIST, help="default: permalinks.txt")
    args = parser.parse_args(argv)
    if not (args.site / "index.html").is_file():
        sys.exit(f"{args.site} holds no built site. Run `make site` first.")
    if args.action == "add":
        print(f"Added {add(args.site, args.list)} to {args.list.name}.")
    if not (links := listed(args.list)):
        sys.exit(f"{args.list} lists no links.")
    if missing := lost(links, args.site):
        advice = "Put back each id, or redirect the page (see docs/reference/publishing.md)."
        sys.exit("\n".join(["These permanent links are lost:", *missing, advice]))
    print(f"All {len(links)} permanent links work.")


if __name__ == "__main__":
    main()
