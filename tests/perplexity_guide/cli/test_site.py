"""What `perplexity-guide site` may replace. tests/test_install.py runs the whole build."""

import pytest

from perplexity_guide.cli import main, site, site_sources
from perplexity_guide.cli.site_folder import files_in


@pytest.fixture
def out(tmp_path, monkeypatch):
    """A folder that the command has made, from a one-page project."""

    def one_page(folder):
        (folder / "docs").mkdir()
        (folder / "docs/index.md").write_text((tmp_path / "page.md").read_text())
        (folder / "mkdocs.yml").write_text("site_name: One page\n")

    monkeypatch.setattr(site_sources, "copy_sources", one_page)
    (tmp_path / "page.md").write_text("First edition")
    assert main(["site", str(tmp_path / "new/out")]) == 0
    return tmp_path / "new/out"


def test_it_replaces_its_own_site_and_a_failed_build_leaves_that_whole(out, tmp_path, capsys):
    (tmp_path / "page.md").write_text("Second edition")
    assert main(["site", str(out)]) == 0
    before = files_in(out)
    (tmp_path / "page.md").write_text("A [broken](link.md) third")
    assert main(["site", str(out)]) == 1
    assert "the build failed" in capsys.readouterr().err
    assert "Second edition" in (out / "index.html").read_text()
    assert files_in(out) == before
    assert list(out.parent.iterdir()) == [out]


def test_it_keeps_a_file_that_was_added_to_its_site(out, capsys):
    (out / "notes.txt").write_text("mine")
    assert main(["site", str(out)]) == 1
    assert "notes.txt" in capsys.readouterr().err
    assert (out / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", [".", "thesis.txt"])
def test_it_never_overwrites_what_it_did_not_make(tmp_path, capsys, name):
    (tmp_path / "thesis.txt").write_text("mine")
    assert main(["site", str(tmp_path / name)]) == 1
    assert "was not made by this command" in capsys.readouterr().err
    assert files_in(tmp_path) == {"thesis.txt"}


def test_it_names_the_extra_that_it_needs(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(site, "EXTRA", ["a_package_that_is_missing"])
    assert main(["site", str(tmp_path / "out")]) == 1
    assert "needs the extra [site]" in capsys.readouterr().err
