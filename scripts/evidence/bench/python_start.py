"""Time the first result of Python in the page beside stock Pyodide, and record it for the site."""

import argparse
import gzip
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from playwright.sync_api import Playwright, sync_playwright

from scripts.evidence.bench import python_page
from scripts.evidence.store import save
from scripts.site import numpy_wheel, python_files
from scripts.tools import browser, node

CODE, ANSWER = "import numpy as np\nstr(np.exp(-np.log([0.5, 0.125]).mean()).round(6))", "4.0"
STOCK_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
# As Pyodide's guide has it: in a worker, with the package loading while Python starts.
STOCK_WORKER = f"""
import {{ loadPyodide }} from "./pyodide.mjs";
const python = loadPyodide({{ packages: [new URL("{numpy_wheel.NAME}", location).href] }});
onmessage = async ({{ data }}) => postMessage({{ text: (await python).runPython(data) }});
"""
STOCK_PAGE = """<!doctype html><script>
let worker;
const run = (code) => new Promise((resolve) => {
  worker ??= new Worker("worker.mjs", { type: "module" });
  worker.onmessage = ({ data }) => resolve(data);
  worker.postMessage(code);
});
</script>"""
TIMED = """async (code) => {
  const began = performance.now(), { text } = await run(code);
  return [text, (performance.now() - began) / 1000];
}"""


def measure(rounds: int) -> dict[str, Any]:
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        python_page.write_python(folder)
        page = python_page.write_page(folder)
        stock = _write_stock(folder / "stock")
        with _serve(folder) as address:
            addresses = {
                "This site, from disk": page.as_uri(),
                "This site, from a server": f"{address}/{page.name}",
                "Stock Pyodide, from a server": f"{address}/stock/index.html",
            }
            turns = [
                {n: _visit(playwright, a) for n, a in addresses.items()} for _ in range(rounds)
            ]
        ours = list((folder / python_files.SITE_FOLDER).iterdir())
        data = [path for path in ours if path.name.startswith("data-")]
        megabytes = {
            "site": _megabytes([path for path in ours if path not in data]),
            "data": _megabytes(data),
            "stock": _megabytes(stock),
        }
    seconds = {
        name: {run: median(turn[name][run] for turn in turns) for run in ("first", "later")}
        for name in addresses
    }
    _, served, peer = (row["first"] for row in seconds.values())
    package = json.loads((node.modules() / "pyodide/package.json").read_text("utf-8"))
    return {
        "pyodide": package["version"],
        "rounds": rounds,
        "seconds": seconds,
        "ratio": served / peer,
        "megabytes": megabytes,
    }


def _visit(playwright: Playwright, address: str) -> dict[str, float]:
    """In a new browser, so that nothing is cached or compiled already."""
    with browser.launch(playwright) as chromium:
        page = chromium.new_page()
        page.goto(address)
        runs = [page.evaluate(TIMED, CODE) for _ in range(6)]
    if any(text.strip("'\n") != ANSWER for text, _ in runs):
        raise ValueError(f"the answer is wrong, so the times mean nothing: {runs}")
    return {"first": runs[0][1], "later": median(seconds for _, seconds in runs[1:])}


def _write_stock(folder: Path) -> list[Path]:
    folder.mkdir()
    sources = [node.modules() / "pyodide" / name for name in (*STOCK_FILES, "python_stdlib.zip")]
    (folder / "worker.mjs").write_text(STOCK_WORKER, "utf-8")
    (folder / "index.html").write_text(STOCK_PAGE, "utf-8")
    return [Path(shutil.copy(source, folder)) for source in (*sources, numpy_wheel.path())]


def _megabytes(paths: list[Path]) -> float:
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths) / 1e6


@contextmanager
def _serve(folder: Path) -> Iterator[str]:
    """A server that does not compress, since that would be timed too."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def main() -> None:
    command = "python -m scripts.evidence.bench.python_start"
    parser = argparse.ArgumentParser(prog=command, description=__doc__)
    parser.add_argument("--rounds", type=int, choices=range(1, 10), default=3, help="default: 3")
    result = measure(parser.parse_args().rounds)
    for name, row in result["seconds"].items():
        print(f"{name:<30}{row['first']:5.2f} s, and later {1000 * row['later']:.1f} ms")
    print(f"{result['ratio']:.2f} times the time of stock Pyodide (target: at most 1)")
    print(", ".join(f"{name} {size:.1f} MB" for name, size in result["megabytes"].items()))
    save("python_start", result, command, [])


if __name__ == "__main__":
    main()
