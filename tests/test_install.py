"""Install the repository's package, with the site's sources, outside the checkout."""

import sys
import venv
import zipfile

import pytest

from scripts.paths import ROOT
from tests.environments import run

pytestmark = pytest.mark.slow


def contents(site):
    pages = [path for path in site.rglob("*") if path.is_file() and path.name[0] != "."]
    return {path.relative_to(site): path.read_bytes() for path in pages}


def assert_same_site(a, b):
    a, b = contents(a), contents(b)
    assert [name for name in a.keys() | b.keys() if a.get(name) != b.get(name)] == []


def wheel_of(source, folder):
    """The wheel that pip builds, and then unpacks, when it is told to install `source`."""
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", source, cwd=folder)
    return next(folder.glob("*.whl"))


def files_of(wheel):
    """Each file of a wheel with its content, after its path in the repository."""
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            top, _, rest = name.partition("/")
            if not top.endswith(".dist-info"):
                path = rest if top == "perplexity_guide_site" else f"snippets/{name}"
                yield path, name, archive.read(name)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return wheel_of(ROOT, tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def with_site_extra(wheel):
    """An environment with the wheel and its extra [site], at the locked versions: no torch."""
    folder = wheel.parent
    pins = [line for line in (ROOT / "requirements.txt").read_text().splitlines() if "==" in line]
    (folder / "pins.txt").write_text("\n".join(pins))
    venv.create(folder / "env", with_pip=True)
    install = [folder / "env/bin/pip", "install", "--quiet", "--no-compile", "-c", "pins.txt"]
    run(*install, f"{wheel}[site]", cwd=folder)
    return folder / "env/bin"


def test_a_git_url_gives_the_wheel_s_files_apart_from_uncommitted_work(wheel, tmp_path):
    from_git = set(files_of(wheel_of(f"git+{ROOT.as_uri()}", tmp_path)))
    status = run("git", "status", "--porcelain", "--untracked-files", "--no-renames", cwd=ROOT)
    uncommitted = {line[3:] for line in status.splitlines()}
    assert {"mkdocs.yml", "pyproject.toml"} <= {path for path, *_ in from_git}
    assert {path for path, *_ in from_git ^ set(files_of(wheel))} - uncommitted == set()


def test_the_wheel_builds_the_same_site_byte_for_byte(with_site_extra, site, tmp_path):
    run(with_site_extra / "perplexity-guide", "site", "out", cwd=tmp_path)
    assert_same_site(tmp_path / "out", site)
