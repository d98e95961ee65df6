"""Files that belong to a page of the course, and that a preview makes again only with that page."""

from collections.abc import Callable
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files


def attach(
    files: Files, config: MkDocsConfig, page: str, address: str, make: Callable[[], bytes]
) -> None:
    """Add what `make` returns to the site at `address`, unless the build leaves `page` out."""
    owner = files.get_file_from_path(page)
    if owner and owner.inclusion.is_included():  # type: ignore[no-untyped-call]
        built = Path(config.site_dir, address)
        fresh = built.exists() and not owner.is_modified()
        content = built.read_bytes() if fresh else make()
        files.append(File.generated(config, address, content=content))
