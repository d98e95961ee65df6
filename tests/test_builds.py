"""The tests reuse a build only if it is whole and of the current sources."""

import shutil
import subprocess
from itertools import count

import pytest

from tests import builds


@pytest.fixture
def sources(tmp_path, monkeypatch):
    root = tmp_path / "sources"
    (root / "docs").mkdir(parents=True)
    (root / "docs/index.md").write_text("one")
    shutil.copy(builds.ROOT / "pyproject.toml", root)
    monkeypatch.setattr(builds, "ROOT", root)
    monkeypatch.setattr(builds, "distributions", lambda path: [])
    monkeypatch.setattr(builds.time, "gmtime", lambda: (2030, 1, 1))
    return root


@pytest.fixture
def run(sources, tmp_path, monkeypatch):
    """One run of the tests, with a stand-in for MkDocs. It returns the run that made its site."""
    runs = count(1)

    def run(*, status=0, model="part-1.js", meanwhile=lambda: None):
        def build(folder):
            (folder / "assets/model").mkdir(parents=True)
            (folder / "assets/model" / model).touch()
            (folder / "index.html").write_text(folder.name)
            meanwhile()
            return subprocess.CompletedProcess([], status)

        monkeypatch.setattr(builds, "site", build)
        folder = tmp_path / str(next(runs))
        assert builds.kept_site(folder, tmp_path).returncode == status
        return int((folder / "index.html").read_text())

    return run


def test_a_build_is_reused_until_a_source_changes(run, sources):
    assert run() == 1
    (sources / "test_new.py").touch()
    assert run() == 1
    (sources / "docs/index.md").write_text("two")
    assert run() == run() == 3
    (sources / "docs/index.md").rename(sources / "docs/home.md")
    assert run() == 5


@pytest.mark.parametrize(
    "fault", [{"status": 1}, {"model": "engine.js"}], ids=["fails", "no model"]
)
def test_a_build_that_is_not_whole_is_not_kept(run, fault):
    assert [run(**fault), run()] == [1, 2]


def test_a_build_is_not_kept_if_a_source_changed_while_it_ran(run, sources):
    page = sources / "docs/index.md"
    run(meanwhile=lambda: page.write_text("two"))
    page.write_text("one")
    assert run() == 2
