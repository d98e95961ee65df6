"""Find the site's sources, which the package carries, and build from a copy of them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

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
