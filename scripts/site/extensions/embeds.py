"""Markdown extension: the `/// figure` and `/// widget` blocks."""

import hashlib
import json
import re
import traceback
from importlib import import_module
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor
from pymdownx.blocks import BlocksExtension, BlocksProcessor
from pymdownx.blocks.block import Block

from scripts.paths import SNIPPETS
from scripts.site import svg
from scripts.tools import node
from scripts.tools.errors import PageError

ARGUMENT = re.compile(r"(?P<name>[\w.]+) #(?P<id>[\w-]+)")


class Embed(Block):
    """A block that opens with `/// kind | name #id`."""

    ARGUMENT = True

    def on_create(self, parent: Element) -> Element:
        found = ARGUMENT.fullmatch(self.argument or "")
        if found is None:
            raise PageError(f"write `/// {self.NAME} | name #id`, not {self.argument!r}")
        try:
            return self.embed(parent, found["name"], found["id"])
        except PageError:
            raise
        except Exception:
            raise PageError(f"{self.NAME} {found['name']}:\n{traceback.format_exc()}") from None

    def embed(self, parent: Element, name: str, anchor: str) -> Element:
        raise NotImplementedError

    def raw(self, parent: Element, html: str, css_class: str) -> None:
        SubElement(parent, "div", {"class": css_class}).text = self.md.htmlStash.store(html)


class FigureBlock(Embed):
    """A function of snippets/lessons/, drawn as inline SVG. The content is the caption."""

    NAME = "figure"

    def embed(self, parent: Element, name: str, anchor: str) -> Element:
        figure = SubElement(
            parent, "figure", {"class": "figure", "id": anchor, "data-figure": name}
        )
        self.raw(figure, svg.embedded(name, salt=anchor), "figure-art")
        SubElement(figure, "figcaption")
        return figure

    def on_add(self, block: Element) -> Element:
        return block[-1]

    def on_markdown(self) -> str:
        return "inline"

    def on_end(self, block: Element) -> None:
        if not "".join(block[-1].itertext()).strip():
            raise PageError(f"the figure {block.get('id')} has no caption")


class WidgetBlock(Embed):
    """A folder of snippets/widgets/. The content shows in print and where scripts are off.

    The script is inlined, so it runs before the rest of the page is laid out and shifts nothing.
    """

    NAME = "widget"

    def embed(self, parent: Element, name: str, anchor: str) -> Element:
        script, style = node.bundle(SNIPPETS / "widgets" / name / "index.tsx")
        data = json.dumps(import_module(f"widgets.{name}.data").data(), allow_nan=False)
        data = data.replace("<", r"\u003c")  # so that no string can close the script
        widget = SubElement(parent, "div", {"class": f"widget widget-{name}", "id": anchor})
        widget.set("data-version", hashlib.sha256((script + data).encode()).hexdigest()[:8])
        self.raw(widget, f"<style>{style}</style>", "widget-style")
        SubElement(widget, "div", {"class": "widget-live"})
        SubElement(widget, "div", {"class": "widget-static"})
        scripts = f'<script type="application/json">{data}</script><script>{script}</script>'
        self.raw(widget, scripts, "widget-script")
        return widget

    def on_add(self, block: Element) -> Element:
        return block[2]

    def on_markdown(self) -> str:
        return "block"


class Leftover(InlineProcessor):
    """A mistyped block or value would otherwise be shown to the reader as it is."""

    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        raise PageError(f"a mistyped block or value: {data[m.start() : m.start() + 60]!r}")


class Embeds(BlocksExtension):
    def extendMarkdownBlocks(self, md: Markdown, block_mgr: BlocksProcessor) -> None:
        block_mgr.register(FigureBlock, {})
        block_mgr.register(WidgetBlock, {})
        md.inlinePatterns.register(Leftover(r"(?m)^/{3,}|\{\{"), "leftover", 179)


makeExtension = Embeds
