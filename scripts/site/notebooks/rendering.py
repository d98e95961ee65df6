"""An executed notebook as the Markdown of a page.

Markdown cells are written as any page is. A code cell with `anchor="check-x"` can vouch for an
equation, as `check=#check-x`, if it asserts something. One that draws needs `anchor="fig-x"`,
and a plain-text Markdown cell after it with the tag "caption".
"""

import html
import re
from collections.abc import Iterator

from nbformat import NotebookNode

from scripts.site import pages, prelude
from scripts.tools.errors import PageError

SVG = "image/svg+xml"


def markdown(notebook: NotebookNode, name: str) -> str:
    """The first cell introduces the notebook, so the download comes after it."""
    first, *rest = _parts(notebook.cells)
    text = "\n\n".join([first, _offer(name), *rest])
    checks = {f"#{c.metadata.get('anchor')}" for c in notebook.cells if "assert " in c.source}
    for equation in pages.equations(text):
        if equation["check"].startswith("#") and equation["check"] not in checks:
            raise PageError(f"{equation['id']} names {equation['check']}, which asserts nothing")
    return text


def is_caption(cell: NotebookNode) -> bool:
    return "caption" in cell.metadata.get("tags", [])


def _offer(name: str) -> str:
    """A zip, because a page that is read from disk would open the .ipynb as text."""
    return (
        f'[Download the notebook]({name}.zip){{ .md-button download="{name}.zip" }}\n'
        "{ .notebook-downloads }\n\n"
        "Each cell runs in this page: press Run below it, or Edit to change it. For Jupyter, "
        "unpack the zip and follow its README. The zip holds the library too."
    )


def _parts(cells: list[NotebookNode]) -> Iterator[str]:
    for cell, following in zip(cells, [*cells[1:], None], strict=True):
        if cell.cell_type == "code":
            yield from _code(cell, following.source if following and is_caption(following) else "")
        elif not is_caption(cell):
            yield cell.source


def _code(cell: NotebookNode, caption: str) -> Iterator[str]:
    anchor = cell.metadata.get("anchor", "")
    own_id = f" #{anchor}" if anchor and not caption else ""
    yield prelude.fence(cell.source, f"python {{.ran{own_id}}}")  # so it is not run again
    for output in cell.outputs:
        data = output.get("data", {})
        if SVG in data:
            if not (anchor and caption and "aria-label=" in data[SVG]):
                raise PageError(f"a figure needs an anchor, a caption and alt text:\n{cell.source}")
            art = data[SVG].replace("<svg ", "<svg data-search-exclude ", 1)
            yield _inert(
                f'<figure class="figure" id="{anchor}"><div class="figure-art">{art}</div>'
                f"<figcaption>{html.escape(caption)}</figcaption></figure>"
            )
        elif output.get("name") == "stdout" or list(data) == ["text/plain"]:
            text = html.escape((data.get("text/plain") or output.text).rstrip())
            yield _inert(f'<div class="result" data-search-exclude><pre>{text}</pre></div>')
        else:  # a warning, or a picture that would suit one theme alone
            what = output.get("text") or output.get("evalue") or ", ".join(data)
            raise PageError(f"a page shows only printed text and SVG, not {what}:\n{cell.source}")


def _inert(markup: str) -> str:
    """Keep an output from being read as a computed value or a code block."""
    return re.sub(r"[{`~]", lambda found: f"&#{ord(found[0])};", markup)
