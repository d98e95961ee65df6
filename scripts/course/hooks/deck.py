"""MkDocs hook: add each lecture's slides to the site, to open and, in a zip, to save."""

from functools import cache

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files

from scripts.course.attachments import attach
from scripts.course.lecture import deck, slides
from scripts.tools.archive import zipped


def on_files(files: Files, config: MkDocsConfig) -> Files:
    for lecture in slides.LECTURES:
        _add(lecture, files, config)
    return files


def _add(lecture: slides.Lecture, files: Files, config: MkDocsConfig) -> None:
    page, name = f"teach/{lecture.page}", lecture.handout.removesuffix(".pdf")
    html = cache(lambda: deck.html(lecture, config).encode())
    attach(files, config, page, f"teach/{lecture.deck}", html)
    attach(files, config, page, f"teach/{name}.zip", lambda: zipped({f"{name}.html": html()}))
