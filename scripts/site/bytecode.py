"""Compile modules for the Python that ships, so that the reader's browser need not.

Bytecode belongs to one version of Python, so Pyodide itself makes it, in Node.
"""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.exceptions import Abort

from scripts.tools import node

DRIVER = Path(__file__).with_suffix(".cjs")


def compiled(files: dict[str, bytes], imports: str = "") -> dict[str, bytes]:
    """The files, by their paths in Pyodide, with each `.py` replaced by a `.pyc`.

    Given `imports`, only the modules that they load are replaced, since bytecode is the larger.
    """
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        command = [node.program("node"), str(DRIVER), str(node.modules()), folder, imports]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        if done.returncode:
            raise Abort(f"Cannot compile Python for the page:\n{done.stderr[-3000:]}")
        names = (f"{name}c" if Path(folder, f"{name}c").exists() else name for name in files)
        return {name: Path(folder, name).read_bytes() for name in names}
