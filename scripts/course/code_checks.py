"""A Python exercise's box and its check, as the page's runner reads them."""

import re
from pathlib import Path

from scripts.paths import SNIPPETS
from scripts.site.pages import PIECE, Block
from scripts.tools.errors import PageError

FOLDER = SNIPPETS / "course/exercises/code_checks"
# What would end a script element, or be read as Markdown before the element is set aside.
UNSAFE = re.compile(r"</?script|<!--|--8<--|```|~~~|\{\{|\$", re.IGNORECASE)


def path_of(number: int) -> Path:
    return FOLDER / f"exercise_{number}.py"


def source(number: int) -> str:
    """A program to run among the student's names, where the homework's module is `checks`."""
    module = path_of(number).read_text("utf-8").replace("course.homework.checks", "checks")
    # The module gets names of its own, since the student's may hide built-ins such as `map`.
    return (
        f"import checks\n_module = {{'__name__': 'exercise_{number}'}}\n"
        f"exec({module!r}, _module)\n"
        "_module['check'](checks.named(globals(), _module['FUNCTION']))\n"
    )


def with_work_box(number: int, task: str, checked: bool) -> str:
    """The task, with its last Python box marked as the student's, and then that box's check."""
    fences = (piece for piece in PIECE.finditer(task) if piece["ticks"])
    boxes = [piece for piece in fences if Block.of(piece).info in ("python", "pycon")]
    if not boxes:
        raise PageError(f"exercise {number} has a check, so its task needs a plain Python box")
    name, end = f"exercise-{number}", boxes[-1].end("info")
    if not checked:
        return f'{task[:end]} {{data-work="{name}"}}{task[end:]}'
    code = source(number)
    if unsafe := UNSAFE.search(code):
        raise PageError(f"{path_of(number).name} cannot go in a page, as it has {unsafe[0]}")
    return (
        f'{task[:end]} {{data-work="{name}" data-data="yes"}}{task[end:]}\n\n'
        f'<script type="text/plain" data-check="{name}" data-search-exclude>{code}</script>'
    )
