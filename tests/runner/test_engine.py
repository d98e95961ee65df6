"""Python starts from disk, stops when told, survives its failures and makes no request."""

import gzip
import shutil

import pytest
from mkdocs.exceptions import Abort

from scripts.evidence.bench import python_page
from scripts.site import bytecode, numpy_wheel, python_files
from scripts.tools import cache
from scripts.tools.static_server import serve


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("engine")
    python_page.write_python(folder)
    python_page.write_page(folder)
    return folder


@pytest.fixture(scope="module")
def page(browser, folder):
    with browser.new_page() as page:
        page.goto((folder / "python.html").as_uri())
        yield page


def run(page, code, **job):
    return page.evaluate("(job) => run(job)", {"box": {"code": code, "goesOn": False}, **job})


def test_parts_load_only_when_needed_and_only_once(browser, folder):
    with serve(folder) as address, browser.new_page() as page:
        page.goto(f"{address}python.html")
        asked = []
        page.context.on("request", lambda request: asked.append(request.url))
        first = run(page, "import numpy as np, perplexity_guide\nprint(np.log2(8))")
        assert (first["result"], first["output"]) == ("ok", [["text", "3.0\n"]])
        assert first["loading"] == sorted(first["loading"])
        assert (first["loading"][0], first["loading"][-1]) == (0, 1)
        assert run(page, "1")["loading"] == []
        assert not [url for url in asked if "/data-" in url]
        code = "import checks, os\nopen('moby-dick-train.txt').read(4)\nos.remove('checks.py')"
        assert run(page, code, data=True)["text"] == "'Call'\n"
        assert run(page, code, data=True)["text"] == "'Call'\n"
        run(page, "import os; os._exit(0)")
        assert run(page, code, data=True)["text"] == "'Call'\n"
    asked = [url for url in asked if not url.startswith("data:")]
    assert len(asked) == len(set(asked))
    assert all(url.startswith(address) for url in asked)


def test_stop_ends_an_endless_loop_and_the_queue_goes_on(page):
    results = page.evaluate("""async () => {
      const [running, queued] = [new AbortController(), new AbortController()];
      let begin;
      const begun = new Promise((resolve) => { begin = resolve; });
      const loop = run("while True: pass", running.signal, begin);
      const [dropped, last] = [run("while True: pass", queued.signal), run("6 * 7")];
      await begun;
      queued.abort(new Error("dropped"));
      const { result } = await dropped;
      running.abort(new Error("stopped"));
      return [result, (await loop).result, (await last).text];
    }""")
    assert results == ["dropped", "stopped", "42\n"]


def test_stop_during_the_start_leaves_python_for_the_next_run(browser, folder):
    with browser.new_page() as page:
        page.goto((folder / "python.html").as_uri())
        stopped = page.evaluate("run('while True: pass', AbortSignal.timeout(20))")
        assert "timed out" in stopped["result"]
        assert run(page, "6 * 7")["text"] == "42\n"


def test_a_crash_gets_a_plain_message_and_the_next_run_works(page):
    assert run(page, "import os; os._exit(1)")["result"].startswith("Python stopped unexpectedly")
    deep = "import sys\nsys.setrecursionlimit(10**7)\ndef f(n): return sum(map(f, [n]))\nf(0)"
    found = run(page, deep)
    assert "nested too deeply" in found["result"] or "RecursionError" in found["text"]
    assert run(page, "6 * 7")["text"] == "42\n"


def test_memory_is_capped_and_given_back(page):
    assert run(page, "len(bytes(500_000_000))")["result"] == "ok"
    found = run(page, "x = bytes(1_200_000_000)")
    assert found["result"] == "restart"
    assert "MemoryError" in found["text"]
    after = run(page, "6 * 7")
    assert (after["text"], after["loading"][-1]) == ("42\n", 1)


def test_the_reader_s_code_cannot_make_a_request(browser, folder):
    with serve(folder) as address, browser.new_page() as page:
        page.goto(f"{address}python.html")
        run(page, "1")
        asked = []
        page.context.on("request", lambda request: asked.append(request.url))
        url = f"{address}client.js"
        for code in (
            f"import js; js.fetch('{url}')",
            f"from pyodide.http import open_url; open_url('{url}')",
            f"from pyodide.code import run_js; run_js('import(`{url}`)')",
            f"import js; js.constructor.constructor('import(`{url}`)')()",
        ):
            assert run(page, code)["result"] == "error", code
        run(page, f"import pyodide_js; pyodide_js.loadPackage('{address}a-1-py3-none-any.whl')")
        assert run(page, "6 * 7")["text"] == "42\n"
        assert asked == []


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("packages-2.js", None, "file assets/python/packages-2.js could not be loaded"),
        ("engine.js", lambda text: text[:1000], "files are damaged"),
        ("interpreter-1.js", lambda text: text[:999] + "AAAA" + text[1003:], "files are damaged"),
    ],
)
def test_a_bad_part_is_named_and_a_retry_works(browser, folder, tmp_path, name, damage, message):
    copy = shutil.copytree(folder, tmp_path / "copy")
    part = copy / python_files.SITE_FOLDER / name
    text = part.read_text("utf-8")
    part.unlink()
    if damage:
        part.write_text(damage(text), "utf-8")
    with browser.new_page() as page:
        page.goto((copy / "python.html").as_uri())
        assert message in run(page, "1")["result"]
        part.write_text(text, "utf-8")
        assert run(page, "6 * 7")["text"] == "42\n"


def test_a_browser_without_webassembly_is_told_so(browser, folder):
    with browser.new_page() as page:
        page.add_init_script("delete window.WebAssembly")
        page.goto((folder / "python.html").as_uri())
        assert "needs WebAssembly" in run(page, "1")["result"]


def test_the_stated_size_is_the_download(page, folder):
    files = (folder / python_files.SITE_FOLDER).iterdir()
    sizes = [len(gzip.compress(f.read_bytes(), 1)) for f in files if "data-" not in f.name]
    assert sum(sizes) / 1e6 == pytest.approx(page.evaluate("engine.MEGABYTES"), rel=0.1)


def test_only_the_library_and_the_checks_ship(page):
    code = "import os, site\nsorted({*os.listdir(site.getsitepackages()[0])} - {'README.txt'})"
    code += "\n[name for name in os.listdir() if not name.endswith('.txt')]"
    found = run(page, code, data=True)["text"]
    assert found == "['numpy', 'perplexity_guide', 'runner']\n['checks.py']\n"


@pytest.mark.slow
def test_bytecode_is_the_same_every_time():
    files = {"lib/a.py": b"def f(x):\n    return x in {'one', 'two', 'three', 'four'}\n"}
    first = bytecode.compiled(files)
    assert list(first) == ["lib/a.pyc"]
    assert bytecode.compiled(files) == first


def test_a_wheel_with_another_hash_is_refused(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(numpy_wheel, "_download", lambda: b"another wheel")
    with pytest.raises(Abort, match="pinned SHA-256"):
        numpy_wheel.path()
    assert not cache.folder().exists()


def test_the_cache_makes_again_what_is_changed_or_damaged(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert cache.made("thing", [b"a"], lambda: b"1") == b"1"
    assert cache.made("thing", [b"a"], lambda: b"2") == b"1"
    [file] = cache.folder().iterdir()
    file.write_bytes(file.read_bytes()[:-1])
    assert cache.made("thing", [b"a"], lambda: b"3") == b"3"
    assert cache.made("thing", [b"b"], lambda: b"4") == b"4"
