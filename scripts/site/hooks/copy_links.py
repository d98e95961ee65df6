"""MkDocs hook: give each figure, widget, equation and exercise a link to copy.

The link is empty, and the style sheet labels it, so its words reach no caption or search result.
"""

import re
from functools import partial

# From an element's opening tag to the place of its link.
PLACES = {
    "figure": r'<figure [^>]*\bid="(?P<id>[^"]+)".*?(?=</figcaption>)',
    "equation": r'<div class="equation" id="(?P<id>[^"]+)".*?class="equation-label">.*?(?=</p>)',
    "exercise": r'<h2 id="(?P<id>exercise-\d+)".*?(?=</p>)',
    # The stepper's controls are no figure, and each step has a heading with a link.
    "interactive figure": (
        r'<div class="widget widget-(?!stepper)[^>]*\bid="(?P<id>[^"]+)".*?'
        r'<div class="widget-live"></div>'
    ),
}


def on_page_content(html: str, **_: object) -> str:
    for kind, pattern in PLACES.items():
        html = re.sub(pattern, partial(_with_link, kind), html, flags=re.DOTALL)
    return html


def _with_link(kind: str, found: re.Match[str]) -> str:
    label = f"Copy link to this {kind}"
    link = f'<a class="copy-link" href="#{found["id"]}" aria-label="{label}"></a>'
    if kind == "interactive figure":
        link = f'<div class="widget-link">{link}</div>'
    return found[0] + link
