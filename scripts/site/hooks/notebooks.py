"""MkDocs hook: show each notebook as an ordinary page, and offer it for download.

mkdocs-jupyter finds the notebooks and makes them pages. Its own rendering brings 590 kB of CSS
and leaves math raw, so the executed cells go through the site's Markdown instead.
"""

from pathlib import PurePosixPath

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs_jupyter.plugin import NotebookFile

from scripts.site.notebooks import download, execution, rendering


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    if not isinstance(page.file, NotebookFile):
        return markdown
    vars(page).pop("render")  # the plugin's, which hides the page's own
    notebook = execution.read(page.file.content_string)
    data = execution.data_for(notebook)
    settings = config.plugins["mkdocs-jupyter"].config
    if settings["execute"]:
        execution.run(notebook, data, allow_errors=settings["allow_errors"])

    address = PurePosixPath(page.file.src_uri)
    offered = download.files(notebook, address.stem, data, page.canonical_url)
    for name, content in offered.items():
        files.append(File.generated(config, str(address.with_name(name)), content=content))
    page.meta["description"] = notebook.metadata.site["description"]
    return rendering.markdown(notebook, address.stem)
