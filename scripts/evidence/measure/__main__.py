"""Measure the site's weight and speed, print the figures and record them.

It takes about a quarter of an hour. Run it on a machine that is doing nothing else.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from timeit import timeit

from playwright.sync_api import Browser, sync_playwright

import perplexity_guide as pg
from perplexity_guide import toy
from recordings import recording
from scripts.evidence import search
from scripts.evidence.measure import lighthouse, weight
from scripts.evidence.measure.preview import preview
from scripts.evidence.store import save
from scripts.paths import ROOT
from scripts.site import pages
from scripts.tools import browser as chromium
from scripts.tools.static_server import serve

AUDITED = ["index.html", "walkthrough/6-compact-formula.html", "tutorial/look.html"]
EDITED = ["walkthrough/3-total", "background/n-grams", "tutorial/understand"]
WORDS = 100_000
TIME_TO_SCORE = """async (box, text) => {
  box.value = text;
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  const start = performance.now();
  box.dispatchEvent(new Event("input"));
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  return (performance.now() - start) / 1000;
}"""


def cold_build(site: Path) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--quiet", "-d", str(site)]
    subprocess.run(command, cwd=ROOT, check=True)
    return time.perf_counter() - start


def edits(root: Path) -> dict[str, float]:
    """The seconds from saving a page to seeing it served."""
    root.mkdir()
    seconds = {}
    with preview(root) as site:
        site.wait_for("index.html", "Perplexity")
        for page in EDITED:
            site.edit(f"docs/{page}.md", "\n# ", "\n# Edited: ")
            seconds[page] = site.wait_for(f"{page}.html", "Edited: ")
    return seconds


def scorer(browser: Browser, base: str) -> dict[str, float]:
    """The seconds from an edit of the text to the next frame, beside the Python model's."""
    text = " ".join(random.Random(0).choices(toy.VOCABULARY, k=WORDS))
    page = browser.new_page()
    page.goto(f"{base}tutorial/look.html")
    box = page.get_by_role("textbox", name="Sentence")
    python = timeit(lambda: pg.perplexity(toy.target_probs(text)), number=1)
    return {"words": WORDS, "browser": box.evaluate(TIME_TO_SCORE, text), "python": python}


def weights(site: Path) -> dict[str, object]:
    with sync_playwright() as playwright, serve(site) as base:
        browser = chromium.launch(playwright)
        loads = {page: weight.cold_load(browser, site, base, page) for page in pages.addresses()}
        return {
            "chromium": browser.version,
            "kilobytes": {page: round(load.kilobytes, 1) for page, load in loads.items()},
            "layout_shift": max(load.layout_shift for load in loads.values()),
            "index_kilobytes": weight.gzipped(site / weight.INDEX),
            "search": search.counts(site),
        }


def measure(folder: Path) -> dict[str, object]:
    site = folder / "site"
    result: dict[str, object] = {"cold_build": median(cold_build(site) for _ in range(3))}
    result |= {"edits": edits(folder / "copy"), **weights(site)}
    bare = lighthouse.build_bare(folder / "bare")
    with sync_playwright() as playwright, serve(site) as base, serve(bare) as bare_base:
        browser, path = chromium.launch(playwright), str(chromium.find(playwright))
        urls = {page: base + page for page in AUDITED} | {"bare": f"{bare_base}index.html"}
        return result | {
            "bare_kilobytes": weight.cold_load(browser, bare, bare_base, "index.html").kilobytes,
            "scorer": scorer(browser, base),
            "lighthouse_version": lighthouse.PACKAGE.partition("@")[2],
            "lighthouse": {page: lighthouse.scores(url, path) for page, url in urls.items()},
        }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.evidence.measure", description=__doc__)
    only = "renew only the weights of a build, and the counts of its search"
    parser.add_argument("--weigh", metavar="SITE", type=Path, help=only)
    if site := parser.parse_args().weigh:
        figures = recording("site") | weights(site.resolve())
    else:
        with TemporaryDirectory() as name:
            figures = measure(Path(name))
    print(json.dumps(figures, indent=1))
    save("site", figures, "make measure", [])


if __name__ == "__main__":
    main()
