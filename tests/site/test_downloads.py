"""What a student downloads, saved by a browser and run by its own README, with no repository."""

import io
import json
import secrets
import shlex
import socket
import subprocess
import zipfile
from contextlib import contextmanager

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from scripts.course import homework
from tests import builds
from tests.conftest import PATIENCE_MS
from tests.environments import NEW_MACHINE, commands_in, run, type_in

NOTEBOOKS = ["by-hand", "n-grams", "bits-per-byte"]


def unpack(archive, folder):
    """Return the folder that holds the README."""
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    [readme] = folder.rglob("README.md")
    return readme.parent


def wheel_in(folder):
    [wheel] = folder.glob("*.whl")
    return wheel


@pytest.fixture
def save(visit, site, served):
    """Click a link from disk and from a server. Both must save the same file, which is returned."""
    page = visit("about:blank")

    def click(address, name):
        saved = set()
        for base in (f"{site.as_uri()}/", served):
            page.goto(base + address)
            with page.expect_download() as download:
                page.get_by_role("link", name=name).click()
            assert download.value.suggested_filename.endswith(".zip")
            saved.add(download.value.path().read_bytes())
        [archive] = saved
        return archive

    return click


@pytest.fixture(scope="module")
def set_up(site, tmp_path_factory):
    """A notebook's folder, after every command of its README but the last, which opens Jupyter."""

    def follow_readme(folder):
        unpack((site / "notebooks/by-hand.zip").read_bytes(), folder)
        return type_in(folder, commands_in(folder)[:-1])

    return builds.once(tmp_path_factory, "a student", follow_readme)


def last_command(folder, set_up):
    """A README's last command, and the settings that the others leave.

    The downloads can share one environment, because their other commands and their wheels agree.
    """
    *before, last = commands_in(folder)
    assert before == commands_in(set_up)[:-1]
    assert wheel_in(folder).read_bytes() == wheel_in(set_up).read_bytes()
    home = folder.with_name("home")  # where Jupyter has been told to trust nothing
    path = f"{set_up}/.venv/bin:{NEW_MACHINE['PATH']}"
    return shlex.split(last), NEW_MACHINE | {"PATH": path, "HOME": str(home)}


def run_all_cells(folder, set_up, *options, name=None):
    """The outputs of the notebook that the README opens, as it was saved and once it has run."""
    (jupyter, lab, opened), settings = last_command(folder, set_up)
    assert lab == "lab"
    path = folder / (name or opened)
    saved = outputs(path)
    run(jupyter, "execute", "--inplace", *options, path.name, cwd=folder, env=settings)
    return saved, outputs(path)


def outputs(path):
    cells = nbformat.read(path, as_version=4).cells
    return [output for cell in cells for output in cell.get("outputs", [])]


def text(outputs):
    return "".join(o.text if "text" in o else o.data["text/plain"] for o in outputs)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_runs_and_gives_the_outputs_that_it_came_with(save, set_up, tmp_path, name):
    folder = unpack(save(f"notebooks/{name}.html", "Download the notebook"), tmp_path / name)
    saved, new = run_all_cells(folder, set_up)
    assert text(new) == text(saved) != ""


def test_the_homework_runs_and_fails_every_check_until_it_is_done(save, set_up, tmp_path):
    folder = unpack(save("teach/homework.html", "Download the homework"), tmp_path)
    _, new = run_all_cells(folder, set_up, "--allow-errors")
    assert "ModuleNotFoundError" not in {output.get("ename") for output in new}
    failures = [output.traceback for output in new if output.get("ename") == "CheckFailed"]
    names = ["perplexity", "batch_perplexity", "pairs", "add_k", "ratio"]
    for name, [message] in zip(names, failures, strict=True):
        assert name in message.split()
        assert "not written" in message


def test_the_solved_homework_passes_every_check_as_the_teacher_was_told(set_up, tmp_path):
    folder = unpack(homework.archive(solutions=True), tmp_path)
    saved, new = run_all_cells(folder, set_up, name="homework-solution.ipynb")
    assert text(new).count("checks pass") == 5
    assert text(new) == text(saved)


@contextmanager
def jupyter_lab(folder, set_up):
    """Start it as the README does, on loopback, and yield its address."""
    command, settings = last_command(folder, set_up)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port, token = free.getsockname()[1], secrets.token_hex()
    command += ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    # Neither a package index nor npm is asked for extensions.
    command += ["--LabApp.extension_manager=readonly", "--LanguageServerManager.autodetect=False"]
    settings |= {"JUPYTER_TOKEN": token}
    with subprocess.Popen(command, cwd=folder, env=settings, stderr=subprocess.PIPE) as server:
        try:
            assert any(b"is running at" in line for line in server.stderr)
            yield f"http://127.0.0.1:{port}/lab/tree/{command[2]}?token={token}"
        finally:
            server.kill()  # asked to stop while a kernel starts, it can hang; the kernel follows it


def test_jupyter_lab_draws_the_chart_of_a_notebook_that_it_does_not_trust(
    browser, site, set_up, tmp_path
):
    folder = unpack((site / "notebooks/by-hand.zip").read_bytes(), tmp_path / "download")
    tall = {"width": 1000, "height": 1600}  # it draws only the cells in view
    with jupyter_lab(folder, set_up) as address, browser.new_context(viewport=tall) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.goto(address)
        output = page.locator(".jp-OutputArea-output").first
        output.wait_for()
        chart = output.get_by_role("img", name="Probability after “cat”")
        expect(chart).to_be_visible()
        assert chart.evaluate("image => image.decode().then(() => image.naturalWidth)") > 400


def test_the_library_installs_with_numpy_alone_and_names_what_it_lacks(save, tmp_path):
    folder = unpack(save("reference/installing.html", "Download the library"), tmp_path)
    done = type_in(folder, commands_in(folder))
    assert done.returncode == 0, done.stderr
    tools = folder / ".venv/bin"
    listed = json.loads(run(tools / "pip", "list", "--format=json", cwd=folder))
    names = {package["name"].replace("_", "-") for package in listed}
    assert names - {"pip", "setuptools"} == {"numpy", "perplexity-guide"}

    code = "import perplexity_guide as pg; print(pg.perplexity([1/2, 1/8]))"
    assert run(tools / "python", "-c", code, cwd=folder) == "4.0\n"

    (folder / "r.json").write_text('{"logprobs": [{"token": "a", "logprob": -1}]}')
    report = run(tools / "perplexity-guide", "logprobs", "r.json", "--json", cwd=folder)
    assert json.loads(report)["perplexity"] == pytest.approx(2.718281828)

    for arguments, cause in [("site o", "library only"), ("score r.json --model=m", "[models]")]:
        done = type_in(folder, [f".venv/bin/perplexity-guide {arguments}"])
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert cause in done.stderr


@pytest.mark.parametrize(
    ("address", "extra"),
    [("teach/homework", ""), ("reference/installing", ""), ("practice/your-model", "[models]")],
)
def test_a_page_gives_the_commands_of_the_readme_that_it_offers(site, tmp_path, address, extra):
    path = site / f"{address}.html"
    link = BeautifulSoup(path.read_text("utf-8"), "html.parser").select_one("a[download]")
    folder = unpack((path.parent / link["href"]).read_bytes(), tmp_path)
    name, commands = wheel_in(folder).name, "\n".join(commands_in(folder))
    shown = link.find_next("pre").get_text().strip()
    assert shown == (commands.replace(name, f'"{name}{extra}"') if extra else commands)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_alone_says_where_the_library_is(site, course, name):
    [wheel] = (site / "library").glob("*.whl")
    link = f"({builds.COURSE_ADDRESS}notebooks/{name}.zip)"
    for folder, archive in [(site, f"{name}.zip"), (course, link)]:
        note = nbformat.read(folder / f"notebooks/{name}.ipynb", as_version=4).cells[1].source
        assert archive in note
        assert f"%pip install {wheel.name}" in note


@pytest.mark.parametrize(("page", "deck"), [("slides", "deck"), ("slides-2", "deck-2")])
def test_the_slides_are_saved_and_not_opened(save, site, page, deck):
    archive = zipfile.ZipFile(io.BytesIO(save(f"teach/{page}.html", "Save the file")))
    assert archive.read(f"perplexity-{page}.html") == (site / f"teach/{deck}.html").read_bytes()
