"""Small sites of one notebook, built with the real plugin, hook and Markdown extensions."""

import json
import subprocess
import sys
import zipfile

import jupytext
import pytest
from nbformat.v4 import new_output

from scripts.paths import ROOT
from scripts.site import wheel
from scripts.site.notebooks import download, execution, rendering
from scripts.tools.errors import PageError

HEADER = """# ---
# jupyter:
#   site:
#     description: A trial.
#     data: [sentences-test.txt]
# ---

# %% [markdown]
# # Trial {#trial}
#
# Some math: $x$.

"""
CONFIG = f"""
INHERIT: {ROOT / "mkdocs.yml"}
docs_dir: docs
watch: []
theme: {{name: material, custom_dir: {ROOT / "docs/overrides"}}}
hooks: [{ROOT / "scripts/site/hooks/notebooks.py"}]
nav: [notebooks/trial.py]
"""


def build(folder, cells):
    for name, text in {"../mkdocs.yml": CONFIG, "notebooks/trial.py": HEADER + cells}.items():
        (folder / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "docs" / name).write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-f", folder / "mkdocs.yml"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


def test_an_exception_fails_the_build_and_names_the_notebook(tmp_path):
    done = build(tmp_path, "# %%\n1 / 0\n")
    assert done.returncode != 0
    assert "notebooks/trial.py" in done.stderr
    assert "ZeroDivisionError" in done.stderr


def test_cells_run_once_a_build_and_two_builds_give_the_same_bytes(tmp_path):
    log, site = tmp_path / "runs.txt", tmp_path / "site/notebooks"
    cells = f"""# %%
with open({str(log)!r}, "a") as log:
    log.write("ran ")
print(open("sentences-test.txt").read(9), "<b>", "{{" * 2, "1 / 0", "}}" * 2, "$", "`" * 3)
"""
    builds = []
    for _ in range(2):
        done = build(tmp_path, cells)
        assert done.returncode == 0, done.stderr
        builds.append({file.name: file.read_bytes() for file in site.iterdir()})
    assert log.read_text() == "ran ran "
    assert builds[0] == builds[1]
    assert set(builds[0]) == {"trial.html", "trial.ipynb", "trial.zip"}

    page = builds[0]["trial.html"].decode()
    assert "returning &lt;b&gt; &#123;&#123; 1 / 0 }} $ &#96;" in page  # output stays text
    assert 'class="katex"' in page
    assert '<meta name="description" content="A trial.">' in page
    with zipfile.ZipFile(site / "trial.zip") as archive:
        assert archive.namelist() == [
            "README.md",
            wheel.current().name,
            "sentences-test.txt",
            "trial.ipynb",
        ]
        saved = json.loads(archive.read("trial.ipynb"))
    assert saved["cells"][2]["outputs"][0]["text"][0].startswith("returning <b>")


def with_output(cells, output):
    notebook = execution.read(HEADER + cells)
    notebook.cells[1].outputs = [output]
    return notebook


def picture(svg='<svg aria-label="Bars"></svg>'):
    return new_output("display_data", {"image/svg+xml": svg, "text/plain": "Bars"})


CAPTION = '\n# %% [markdown] tags=["caption"]\n# See <this>.\n'
EQUATION = '\n# %% [markdown]\n# $$\n# x\n# $$ {#eq-x name="X" check=#check-x}\n'


def test_a_figure_has_its_id_and_its_caption_once():
    text = rendering.markdown(with_output('# %% anchor="fig-x"\nx\n' + CAPTION, picture()), "a")
    assert '<figure class="figure" id="fig-x">' in text
    assert "<figcaption>See &lt;this&gt;.</figcaption>" in text
    assert text.count("See ") == text.count("fig-x") == 1


@pytest.mark.parametrize(
    ("cells", "output", "cause"),
    [
        ("# %%\nx\n" + CAPTION, picture(), "needs an anchor"),
        ('# %% anchor="fig-x"\nx\n', picture(), "a caption"),
        ('# %% anchor="fig-x"\nx\n' + CAPTION, picture("<svg ></svg>"), "alt text"),
        ("# %%\nx\n", new_output("stream", name="stderr", text="a warning"), "not a warning"),
        ("# %%\nx\n", new_output("display_data", {"image/png": ""}), "not image/png"),
        ('# %% anchor="check-x"\nx\n' + EQUATION, new_output("stream"), "asserts nothing"),
    ],
)
def test_what_a_page_could_not_have_is_refused(cells, output, cause):
    with pytest.raises(PageError, match=cause):
        rendering.markdown(with_output(cells, output), "trial")


def test_a_faulty_header_is_named():
    with pytest.raises(PageError, match="needs `description`"):
        execution.read("# %%\nx\n")
    with pytest.raises(PageError, match=r"no data file sentences-tset\.txt"):
        execution.data_for(execution.read(HEADER.replace("test", "tset")))


@pytest.mark.parametrize(
    ("ours", "jupyter"),
    [
        ("## Zeros {#zeros}", "## Zeros"),
        ("Opening.\n{ .lede }", "Opening."),
        ('$$\n\\frac{a} {b}\n$$ {#eq-x name="X" check=#check-x}', "$$\n\\frac{a} {b}\n$$"),
        ("[a\nnote](../background/entropy.md#bounds), [next](n-grams.py)", "a\nnote, next"),
        ("[outside](https://example.org/a.md)", "[outside](https://example.org/a.md)"),
    ],
)
def test_the_site_s_syntax_is_dropped_from_a_download(ours, jupyter):
    assert download.portable(ours, None) == jupyter


def test_a_download_links_to_the_site_once_that_has_an_address():
    notebook = execution.read(HEADER + "# %% [markdown]\n# [note](../background/entropy.md#bounds)")
    saved = download.files(notebook, "trial", {}, "https://example.org/guide/notebooks/trial.html")
    cell = jupytext.reads(saved["trial.ipynb"].decode(), fmt="ipynb").cells[-1]
    assert cell.source == "[note](https://example.org/guide/background/entropy.html#bounds)"
