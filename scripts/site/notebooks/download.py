"""An executed notebook as files to take away, with Markdown that Jupyter can show."""

import base64
import copy
import html
import re
from urllib.parse import urljoin

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from scripts.site import installing, pages
from scripts.site.notebooks.rendering import SVG, is_caption
from scripts.tools.archive import zipped

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
RUN_ALL = "The notebook opens with its saved results. To compute them, choose Run, Run All Cells."
DATA = (
    "Keep the `.txt` files beside it. They are from *Moby-Dick* by Herman Melville, which is in "
    "the public domain."
)
ATTRIBUTES = re.compile(r"\s\{ ?[#.][^{}\n]*\}$", re.MULTILINE)  # after a heading, say
SITE_LINK = re.compile(r"\[([^\]]+)\]\(([\w./-]+)\.(?:md|py)(#[\w-]+)?\)")


def files(
    notebook: NotebookNode, name: str, data: dict[str, str], url: str | None
) -> dict[str, bytes]:
    """The .ipynb, and a zip that adds all that it needs. `url` is the page's, if known."""
    notebook = copy.deepcopy(notebook)
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = f"*{cell.source}*" if is_caption(cell) else portable(cell.source, url)
        for output in cell.get("outputs", []):
            if SVG in output.get("data", {}):
                output.data["text/html"] = _as_image(output.data[SVG], output.data["text/plain"])
        cell.metadata.clear()
    ipynb, archive = f"{name}.ipynb", f"{name}.zip"
    add_note(notebook, f"[`{archive}`]({urljoin(url, archive)})" if url else f"`{archive}`")
    alone = {ipynb: jupytext.writes(notebook, fmt="ipynb").encode()}
    about = f"{RUN_ALL} {DATA}" if data else RUN_ALL
    kit = installing.kit(pages.title(notebook.cells[0].source), about, ipynb)
    return alone | {archive: zipped({**alone, **data, **kit})}


def add_note(notebook: NotebookNode, archive: str) -> None:
    """After the first cell, say where the library is."""
    note = installing.notebook_note(archive)
    notebook.cells.insert(1, new_markdown_cell(note, id="set-up"))  # type: ignore[no-untyped-call]


def portable(markdown: str, url: str | None) -> str:
    """Drop the site's own syntax. A link goes to the published site, or else becomes its text."""

    def link(found: re.Match[str]) -> str:
        text, page, anchor = found.groups("")
        return f"[{text}]({urljoin(url, f'{page}.html{anchor}')})" if url else text

    return SITE_LINK.sub(link, ATTRIBUTES.sub("", markdown))


def _as_image(svg: str, alt: str) -> str:
    """Jupyter does not trust a downloaded notebook, and hides its SVG, but shows an HTML image."""
    encoded = base64.b64encode(svg.encode()).decode()
    return f'<img src="data:{SVG};base64,{encoded}" alt="{html.escape(alt)}">'
