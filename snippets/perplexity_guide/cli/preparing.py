"""What `score` and `diverge` do before they score: check the input, and load a model quietly."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from perplexity_guide.api import as_backend
from perplexity_guide.backends.protocol import Backend
from perplexity_guide.cli.flags import printable, with_flags
from perplexity_guide.errors import SettingWarning, needs_models_extra
from perplexity_guide.reports.report import MOST_WINDOWS
from perplexity_guide.scoring.record_files import RecordFile


def check_records(records: RecordFile) -> int:
    """Read every record before a model loads, so that a bad one stops the run at once.

    Return their size in characters.
    """
    size, missing = 0, set(records.keys.keep)
    found_one = False
    for record in records:
        if record.number > MOST_WINDOWS:
            raise ValueError(f"{records.source} has more than {MOST_WINDOWS:,} records: split it")
        size += record.size
        missing -= record.kept.keys()
        found_one = found_one or not record.blank
    if not found_one:
        raise ValueError(
            f"there is nothing to score in {records.source}: it is empty, or every text, "
            'completion and message with the role "assistant" is blank'
        )
    if missing:
        raise ValueError(f'no record of {records.source} has the key "{min(missing)}" to keep')
    return size


def require_models_extra() -> None:
    if missing := [extra for extra in ("torch", "transformers", "tqdm") if not find_spec(extra)]:
        raise needs_models_extra("this command", missing[0])


def load_model(name: str, revision: str | None, device: str, dtype: str) -> Backend:
    """Load a model, and keep Transformers' advice to programmers off standard error."""
    import huggingface_hub
    import transformers

    for library in (transformers, huggingface_hub):
        library.logging.set_verbosity(library.logging.CRITICAL)
    if not sys.stderr.isatty():
        transformers.logging.disable_progress_bar()
    return as_backend(name, revision=revision, device=device, dtype=dtype)


@contextmanager
def own_warnings() -> Iterator[None]:
    """Show each of the library's warnings once, and none from other packages."""
    shown = set()

    def show(message: object, *_: object) -> None:
        if isinstance(message, SettingWarning) and (text := with_flags(message)) not in shown:
            shown.add(text)
            print(f"Warning: {printable(text)}.", file=sys.stderr)

    with warnings.catch_warnings(action="always"):
        warnings.showwarning = show  # type: ignore[assignment]
        yield
