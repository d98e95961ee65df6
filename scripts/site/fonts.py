"""The site's text and code fonts, so that a page has the same layout on every machine.

They are embedded in a stylesheet, and docs/overrides/main.html loads them before the page is laid
out. No text then moves, and they load from disk as they do from a server.
"""

import base64
from typing import NamedTuple

from scripts.tools import node


class Face(NamedTuple):
    family: str
    package: str
    weight: int
    style: str
    size_adjust: str


# Source Sans is small for its size. At 106% a line is about as long as in Helvetica or Arial.
FACES = [
    Face("Source Sans 3", "source-sans-3", 400, "normal", "106%"),
    Face("Source Sans 3", "source-sans-3", 400, "italic", "106%"),
    Face("Source Sans 3", "source-sans-3", 700, "normal", "106%"),
    Face("Source Code Pro", "source-code-pro", 400, "normal", "100%"),
]
# The fonts reserve room for stacked accents, so the boxes of a figure's labels would overlap.
LINE_BOX = "ascent-override: 86%; descent-override: 20%; line-gap-override: 0%;"


def stylesheet() -> str:
    """The Latin letters of each face. Other scripts are drawn in the reader's own fonts."""
    return "\n".join(map(_rule, FACES))


def _rule(face: Face) -> str:
    name = f"{face.package}-latin-{face.weight}-{face.style}.woff2"
    path = node.modules() / "@fontsource" / face.package / "files" / name
    data = base64.b64encode(path.read_bytes()).decode()
    return (
        f'@font-face {{ font-family: "{face.family}"; font-weight: {face.weight};'
        f" font-style: {face.style}; size-adjust: {face.size_adjust};"
        f" {LINE_BOX}"
        f' src: url(data:font/woff2;base64,{data}) format("woff2"); }}'
    )
