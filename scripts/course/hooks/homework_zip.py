"""MkDocs hook: add the students' homework to every build, since it needs no browser to make."""

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files

from scripts.course import homework, links
from scripts.course.attachments import attach


def on_files(files: Files, config: MkDocsConfig) -> Files:
    address = f"{links.FOLDER}/{homework.ZIP}"
    attach(files, config, "teach/homework.md", address, lambda: homework.archive(solutions=False))
    return files
