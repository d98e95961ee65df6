"""NumPy for Pyodide, as its makers publish it. pip fetches it once, from its usual index."""

import hashlib
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from mkdocs.exceptions import Abort

from scripts.tools import cache

VERSION, PYTHON, PLATFORM = "2.6.0", "3.14", "pyemscripten_2026_0_wasm32"
NAME = f"numpy-{VERSION}-cp314-cp314-{PLATFORM}.whl"
SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
# Folders and files that serve only to test NumPy, to check types or to compile against it.
UNUSED_FOLDERS = {"tests", "include", "f2py", "_pyinstaller", "_examples"}


def path() -> Path:
    """The checked wheel, in the cache."""
    wheel = cache.folder() / NAME
    if not wheel.exists() or not _is_pinned(wheel.read_bytes()):
        content = _download()
        if not _is_pinned(content):
            raise Abort(f"{NAME} does not have the pinned SHA-256. Check pip's index.")
        cache.write(wheel, content)
    return wheel


def files() -> dict[str, bytes]:
    """What NumPy needs to run."""
    with ZipFile(path()) as wheel:
        return {
            name: wheel.read(name)
            for name in wheel.namelist()
            if name.endswith((".py", ".so")) and UNUSED_FOLDERS.isdisjoint(name.split("/"))
        }


def licence() -> Path:
    """A file with NumPy's licence, and then those of the works inside it."""
    with ZipFile(path()) as wheel:
        names = sorted(n for n in wheel.namelist() if "/licenses/" in n and not n.endswith("/"))
        texts = (f"{n.partition('/licenses/')[2]}\n\n{wheel.read(n).decode()}" for n in names)
        content = "\n\n".join(texts).encode()
    file = cache.folder() / f"numpy-{VERSION}-licence.txt"
    if not file.exists() or file.read_bytes() != content:
        cache.write(file, content)
    return file


def _is_pinned(content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == SHA256


def _download() -> bytes:
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        command += ["--only-binary=:all:", "--python-version", PYTHON, "--platform", PLATFORM]
        command += ["--dest", folder, f"numpy=={VERSION}"]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        if done.returncode or not Path(folder, NAME).exists():
            raise Abort(
                f"pip could not fetch {NAME}. The first build needs a network, "
                f"or that file in {cache.folder()}.\n{done.stderr}"
            )
        return Path(folder, NAME).read_bytes()
