"""MkDocs hook: add the library's wheel, alone for pip and in a zip with a README for a browser."""

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from scripts.site import installing, wheel
from scripts.tools.archive import zipped

NAME = "perplexity-library"
ABOUT = (
    "This gives you `import perplexity_guide` and the command `perplexity-guide`. To score text "
    "with a real model, add the extra that brings PyTorch and Transformers:\n\n"
    '```sh\npip install "{wheel}[models]"\n```'
)


def on_files(files: Files, config: MkDocsConfig) -> Files:
    library = wheel.current()
    kit = installing.kit("The library perplexity_guide", ABOUT.format(wheel=library.name))
    for name, content in {library.name: library.content, f"{NAME}.zip": zipped(kit, NAME)}.items():
        files.append(File.generated(config, f"{wheel.FOLDER}/{name}", content=content))
    return files
