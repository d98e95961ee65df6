"""What a student who gets everything right types into the homework's page."""

import jupytext

from scripts.course.homework import SOLUTION, SOURCE

ADDRESS = "teach/homework.html"


def solutions():
    """The solved code of each task, by the id of its cell."""
    cells = jupytext.read(SOURCE / "notebook.py", fmt="py:percent").cells
    return {c.metadata.name: SOLUTION.sub(r"\2", c.source) for c in cells if "SOLUTION" in c.source}
