"""MkDocs hook: add the Python that runs in the page."""

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from scripts.site import python_files


def on_files(files: Files, config: MkDocsConfig) -> Files:
    for name, script in python_files.scripts().items():
        files.append(File.generated(config, f"{python_files.SITE_FOLDER}/{name}", content=script))
    return files
