"""The built site, a browser to visit it with, and a way to call the widgets' arithmetic."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright

from scripts.paths import SNIPPETS
from scripts.tools import browser as chromium
from scripts.tools import node
from scripts.tools.static_server import serve
from tests import builds

# No test depends on speed: these limits only end a wait for something that will never happen.
PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS / 4)
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=["too_slow"]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def site(tmp_path_factory, pytestconfig):
    """The default build of the current sources, or the folder that BUILT_SITE names."""
    if built := os.environ.get("BUILT_SITE"):
        return Path(built).resolve()
    store = pytestconfig.cache.mkdir("site")
    return builds.once(tmp_path_factory, "site", lambda folder: builds.kept_site(folder, store))


@pytest.fixture(scope="session")
def course(site, tmp_path_factory):
    """The build with downloads: without solutions, at an address, and with the network cut off.

    The default build comes first, since it fetches what every build needs. Set BUILT_COURSE to a
    folder built with the same settings, to save the wait.
    """
    if built := os.environ.get("BUILT_COURSE"):
        return Path(built).resolve()
    return builds.once(tmp_path_factory, "a course", builds.course_without_network)


@pytest.fixture(scope="session")
def served(site):
    """The address of the site on a static server, under a sub-path."""
    with serve(site) as address:
        yield address


@pytest.fixture(params=["disk", "server"])
def base(request, site, served):
    return f"{site.as_uri()}/" if request.param == "disk" else served


@pytest.fixture(scope="module")
def browser():
    # One a module: while Playwright runs, its event loop keeps notebooks from starting theirs.
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def visit(browser, site):
    """Open a page from disk: `visit("index.html", color_scheme="dark")`.

    With `stopped_clock`, the page's time passes only by `page.clock.run_for`. The other options
    are those of Playwright's `new_context`. A console error fails the test.
    """
    contexts, errors = [], []

    def open_page(address, *, stopped_clock=False, **options):
        contexts.append(browser.new_context(**options))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        page = contexts[-1].new_page()
        if stopped_clock:
            # Before the page loads: a fake clock cannot cancel a timer that the real one began.
            page.clock.install(time="2030-01-01T00:00")
            page.clock.pause_at("2030-01-01T01:00")
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.goto(address if ":" in address else f"{site.as_uri()}/{address}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture(scope="session")
def typescript():
    """`typescript("bars/model.ts", "f", calls)` returns `f(*arguments)` for each list of them.

    Infinity and NaN come back as strings, which `float` reads.
    """

    def call(module, function, calls):
        script, _ = node.bundle(SNIPPETS / "widgets" / module, "--global-name=model")
        script += f"""
            const results = {json.dumps(calls)}.map((args) => model.{function}(...args));
            const keep = (_, v) => (typeof v === "number" && !isFinite(v) ? String(v) : v);
            console.log(JSON.stringify(results, keep));"""
        done = subprocess.run(["node"], input=script, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return call
