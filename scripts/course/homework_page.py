"""The students' notebook as a part of teach/homework.md, for `snippets/runner/homework/` to run."""

import json
import re
from typing import Any

from scripts.course import homework
from scripts.paths import SNIPPETS

STYLE = SNIPPETS / "runner/homework/page.css"
HEADING = re.compile(r"\A## (.+)")
TITLE = re.compile(r"\A# .+\n+")
ANSWER = """\
<div class="homework-answer">
<label for="{id}">Your answer to question {number}</label>
<textarea id="{id}" data-work="homework-{id}" data-needs-runner autocomplete="off"></textarea>
</div>"""
CONTROLS = """\
<div class="homework-files" data-needs-runner data-search-exclude>
<button type="button" name="save">Save as a notebook</button>
<button type="button" name="load">Load a notebook</button>
<button type="button" name="undo" hidden>Undo the load</button>
<input type="file" aria-label="Notebook to load" hidden>
<p role="status"></p>
<script type="application/json">{notebook}</script>
</div>"""


def cells() -> str:
    """Every cell as Markdown, apart from the note on installing the library."""
    shown = [cell for cell in homework.for_students().cells if cell.id != "set-up"]
    return "\n\n".join([f"<style>\n{STYLE.read_text('utf-8')}</style>", *map(_markdown, shown)])


def controls() -> str:
    """The buttons that save and load, with the notebook that the student's work is put into."""
    return CONTROLS.format(notebook=json.dumps(homework.for_students()).replace("<", r"\u003c"))


def _markdown(cell: Any) -> str:
    if cell.cell_type == "code":
        attributes = f'.ran .cell data-work="homework-{cell.id}" data-search-exclude=""'
        return f"```python {{{attributes}}}\n{cell.source}\n```"
    if homework.is_answer(cell):
        return ANSWER.format(id=cell.id, number=cell.id.removeprefix("answer-"))
    return HEADING.sub(rf"### \1 {{#{cell.id} data-search-exclude}}", TITLE.sub("", cell.source))
