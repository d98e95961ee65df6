"""`perplexity-guide site OUT`: build the whole site from the sources in the package."""

import argparse
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from perplexity_guide.cli.replacing import real_path
from perplexity_guide.cli.site_folder import mark, move_in, refuse_to_overwrite
from perplexity_guide.cli.site_sources import build, sources

HELP = "build the whole site into a folder"
EXTRA = ["hatchling", "material", "matplotlib", "mkdocs_jupyter", "mkdocstrings"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", metavar="OUT", help="a new folder, or one that this command made")


def run(args: argparse.Namespace) -> None:
    out = real_path(args.out)
    if not (sources() / "mkdocs.yml").exists():
        raise ValueError(
            "this wheel holds the library only: to build the site, "
            "install the package from its repository, with the extra [site]"
        )
    if not all(map(find_spec, EXTRA)):
        raise ValueError("building the site needs the extra [site]: pip install '.[site]'")
    refuse_to_overwrite(out)
    out.parent.mkdir(parents=True, exist_ok=True)
    # Beside OUT, so that the finished site moves in by a rename.
    with TemporaryDirectory(dir=out.parent, prefix=f".{out.name}-") as staging:
        new = Path(staging, "new")
        build(new)
        mark(new)
        refuse_to_overwrite(out)
        move_in(new, out)
    print(f"Open {out / 'index.html'}")
