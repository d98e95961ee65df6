"""Build the site with its downloads: `python -m scripts.course [FOLDER]`, or `make course`."""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException
from playwright.sync_api import sync_playwright

from perplexity_guide.cli.site_folder import mark, move_in, refuse_to_overwrite
from scripts.course import downloads
from scripts.paths import ROOT
from scripts.tools import browser
from widgets.your_text import pythia

DEFAULT = ROOT / "site"


def build(out: Path) -> None:
    """Build beside `out` and then move in, so that a failure leaves the last site whole."""
    _refuse_foreign(out)
    _require_model()
    with sync_playwright() as playwright:
        chromium = browser.launch(playwright)  # now, so that a missing one costs no build
        out.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=out.parent, prefix=f".{out.name}-") as staging:
            site = Path(staging, "site")
            command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-d", str(site)]
            if subprocess.run(command, cwd=ROOT, check=False).returncode:
                raise ValueError("the build failed, for the reason above; nothing was changed")
            downloads.add(site, load_config(str(ROOT / "mkdocs.yml")), chromium)
            _refuse_foreign(out)
            if out != DEFAULT:
                mark(site)
            move_in(site, out)


def _require_model() -> None:
    try:
        pythia.read()
    except pythia.HubUnreachable as error:
        raise ValueError(f"the downloads need the model, but {error} {pythia.ADVICE}") from None


def _refuse_foreign(out: Path) -> None:
    if out != DEFAULT:  # which every build replaces
        refuse_to_overwrite(out)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m scripts.course", description="Build the site with its downloads."
    )
    parser.add_argument("folder", nargs="?", type=Path, default=DEFAULT, help="default: site/")
    out = parser.parse_args(argv).folder.resolve()
    try:
        build(out)
    except (ValueError, RuntimeError, OSError, MkDocsException) as error:
        sys.exit(f"error: {error}")
    print(f"Open {out / 'teach' / 'index.html'}")


if __name__ == "__main__":
    main()
