"""`perplexity-guide site OUT`: build the whole site from the sources in the package."""

import argparse
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

HELP = "build the whole site into a folder"
MARK = ".perplexity-guide-site"  # lists what this command wrote, and so may replace
EXTRA = ["hatchling", "material", "matplotlib", "mkdocs_jupyter", "mkdocstrings"]
SOURCES = [
    "docs",
    "scripts",
    "snippets",
    "CITATION.cff",
    "LICENSE",
    "LICENSE-CC-BY",
    "mkdocs.yml",
    "package.json",
    "package-lock.json",
    "pyproject.toml",
    "tsconfig.json",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", metavar="OUT", help="a new folder, or one that this command made")


def run(args: argparse.Namespace) -> None:
    out = Path(args.out).resolve()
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


def mark(site: Path) -> None:
    (site / MARK).write_text("\n".join(sorted(files_in(site))), "utf-8")


def move_in(new: Path, out: Path) -> None:
    """Put `new` in the place of `out`, which waits beside `new` and comes back if that fails."""
    old = new.with_name("old")
    try:
        if out.exists():
            out.rename(old)
        new.rename(out)
    finally:
        if old.exists() and not out.exists():
            old.rename(out)


def refuse_to_overwrite(out: Path) -> None:
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return
    if not (out / MARK).is_file():
        raise ValueError(f"{out} exists and was not made by this command: name a new folder")
    ours = {MARK, ".DS_Store", *(out / MARK).read_text("utf-8").splitlines()}
    if added := sorted(files_in(out) - ours):
        raise ValueError(f"{out} holds {added[0]}, which this command did not make: move it first")


def files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()}


def build(folder: Path) -> None:
    """Run the checkout's build on a copy of the sources, since it installs npm packages there."""
    with TemporaryDirectory() as name:
        copy = Path(name)
        copy_sources(copy)
        command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-d", str(folder)]
        if subprocess.run(command, cwd=copy, env=settings_for(copy), check=False).returncode:
            raise ValueError("the build failed, for the reason above; nothing was changed")


def sources() -> Path:
    """The site's sources: in the installed package, or the checkout that it was installed from."""
    packages = Path(__file__).parents[2]
    installed = packages / "perplexity_guide_site"
    return installed if installed.exists() else packages.parent


def copy_sources(folder: Path) -> None:
    origin = sources()
    for name in SOURCES:
        copy = shutil.copytree if (origin / name).is_dir() else shutil.copy
        copy(origin / name, folder / name)


def settings_for(copy: Path) -> dict[str, str]:
    return os.environ | {
        "PYTHONPATH": os.pathsep.join([str(copy), str(copy / "snippets")]),
        "NODE_ENV": "production",  # npm leaves out the linters
        "NO_MKDOCS_2_WARNING": "1",
    }
