"""Run `mkdocs serve` on a copy of the sources, edit them, and wait for the change to show."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlopen

from perplexity_guide.cli.site_sources import copy_sources, settings_for
from scripts.tools import node

PATIENCE = 600  # seconds


class Preview(NamedTuple):
    root: Path
    base: str

    def edit(self, name: str, old: str, new: str) -> None:
        text = (self.root / name).read_text("utf-8")
        if old not in text:
            raise ValueError(f"{name} does not hold {old!r}")
        (self.root / name).write_text(text.replace(old, new), "utf-8")

    def wait_for(self, address: str, text: str) -> float:
        """The seconds until the page at this address holds this text."""
        start = time.perf_counter()
        while time.perf_counter() - start < PATIENCE:
            with suppress(OSError), urlopen(self.base + address, timeout=PATIENCE) as response:
                if text in response.read().decode():
                    return time.perf_counter() - start
            time.sleep(0.1)
        raise TimeoutError(f"{address} never showed {text!r}")


@contextmanager
def preview(root: Path, settings: str = "") -> Iterator[Preview]:
    """Serve as `make serve` does, from a copy in the empty folder `root`.

    `settings` is YAML that overrides mkdocs.yml.
    """
    copy_sources(root)
    (root / "node_modules").symlink_to(node.modules())
    with socket.create_server(("127.0.0.1", 0)) as free:
        host = f"127.0.0.1:{free.getsockname()[1]}"
    command = [sys.executable, "-m", "mkdocs", "serve", "--dirty", "--quiet", "-a", host]
    if settings:
        (root / "override.yml").write_text(f"INHERIT: mkdocs.yml\n{settings}", "utf-8")
        command += ["-f", "override.yml"]
    environment = settings_for(root) | {"PYTHONDONTWRITEBYTECODE": "1", "TMPDIR": str(root)}
    with subprocess.Popen(command, cwd=root, env=environment) as server:
        try:
            yield Preview(root, f"http://{host}/")
        finally:
            server.terminate()
