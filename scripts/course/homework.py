"""The homework's two notebooks, made from one source, and the zips that carry them."""

import contextlib
import io
import re
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import jupytext
from nbformat.v4 import new_output

from scripts.paths import SNIPPETS
from scripts.site import installing
from scripts.site.notebooks.download import KERNEL, add_note
from scripts.tools.archive import zipped

SOURCE = SNIPPETS / "course/homework"
FOLDER = "perplexity-homework"
ZIP = f"{FOLDER}.zip"
ABOUT = (
    "`checks.py` gives the feedback, and the three `sentences` files are *Moby-Dick* by Herman "
    "Melville, one sentence per line. Keep them beside the notebook. The novel is in the public "
    "domain. `rubric.md` says how the work is marked."
)
IMPORT = ("from course.homework import checks", "import checks")  # it lies beside the notebooks
SOLUTION = re.compile(r"^( *)# BEGIN SOLUTION\n(.*?)\n *# END SOLUTION$", re.M | re.S)


def archive(solutions: bool) -> bytes:
    """The students' zip, or the teacher's, which adds the solved notebook."""
    found = installing.kit("Homework: measure a language model", ABOUT, "homework.ipynb")
    found |= _data() | {name: _read(name) for name in ("checks.py", "rubric.md")}
    found["homework.ipynb"] = _text(for_students())
    if solutions:
        found["homework-solution.ipynb"] = _text(_solved(_notebook()))
    return zipped(found, FOLDER)


def for_students() -> Any:
    """The notebook without its solutions, as the zip and the page both have it."""
    notebook = _notebook()
    for cell in notebook.cells:
        cell.source = SOLUTION.sub(r"\1raise NotImplementedError", cell.source).replace(*IMPORT)
        if is_answer(cell):
            cell.source = "*Your answer here.*"
        if "SOLUTION" in cell.source:
            raise ValueError(f"a solution's marks do not pair up:\n{cell.source}")
    return notebook


def is_answer(cell: Any) -> bool:
    return "answer" in cell.metadata.get("tags", [])


def _solved(notebook: Any) -> Any:
    """Run the cells, and keep what they print for the teacher to mark against."""
    names: dict[str, Any] = {}
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, text in _data().items():
            Path(name).write_text(text, "utf-8")
        for count, cell in enumerate(code, start=1):
            cell.source, cell.execution_count = SOLUTION.sub(r"\2", cell.source), count
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(cell.source, names)
            if text := printed.getvalue():
                cell.outputs = [new_output("stream", text=text)]  # type: ignore[no-untyped-call]
    return notebook


def _notebook() -> Any:
    notebook = jupytext.reads(_read("notebook.py"), "py:percent")
    notebook.metadata = {"kernelspec": KERNEL}
    names = [cell.metadata.get("name") for cell in notebook.cells]
    if None in names or len(set(names)) < len(names):
        raise ValueError('each cell of the homework needs its own name, as in `# %% name="pairs"`')
    for cell in notebook.cells:
        cell.id = cell.metadata.name  # students' work is stored and loaded under it
    add_note(notebook, f"`{ZIP}`")
    return notebook


def _text(notebook: Any) -> str:
    text: str = jupytext.writes(notebook, "ipynb")
    return text.replace(*IMPORT)


def _data() -> dict[str, str]:
    known = import_module("experiments.book").data_files()  # here, so that a preview sees changes
    return {name: text for name, text in known.items() if name.startswith("sentences")}


def _read(name: str) -> str:
    return (SOURCE / name).read_text("utf-8")
