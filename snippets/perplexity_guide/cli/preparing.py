"""What `score` and `diverge` do before they score: load a model, and show the right warnings."""

import logging
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from perplexity_guide.api import as_backend
from perplexity_guide.backends.protocol import Backend
from perplexity_guide.cli.flags import printable, with_flags
from perplexity_guide.errors import SettingWarning, needs_models_extra

FOR_PROGRAMMERS = (
    DeprecationWarning,
    FutureWarning,
    ImportWarning,
    PendingDeprecationWarning,
    ResourceWarning,
)
# What the scorer checks for itself (weights, padding, length, causality), and advice on speed.
HARMLESS = re.compile(
    r"LOAD REPORT|attention_mask|sequence length is longer|is_decoder=True"
    r"|deprecated|fast path|correct but much slower"
)


def require_models_extra() -> None:
    if missing := [extra for extra in ("torch", "transformers", "tqdm") if not find_spec(extra)]:
        raise needs_models_extra("this command", missing[0])


def load_model(name: str, revision: str | None, device: str, dtype: str) -> Backend:
    """Load a model, with no progress bars in a log and no way to fetch code from the Hub."""
    if "transformers" not in sys.modules:
        # This package downloads compiled code, and Transformers and others use it if they find it.
        sys.modules.setdefault("kernels", None)  # type: ignore[arg-type]
    import huggingface_hub
    import transformers

    huggingface_hub.logging.set_verbosity(logging.CRITICAL)  # a failed download raises an error
    transformers.logging.disable_default_handler()  # `own_warnings` shows what it logs
    if not sys.stderr.isatty():
        transformers.logging.disable_progress_bar()
    return as_backend(name, revision=revision, device=device, dtype=dtype)


@contextmanager
def own_warnings() -> Iterator[None]:
    """Show each warning once, on one line.

    Another package's may say that the result is wrong, so only those known not to are hidden.
    """
    shown = set()

    def say(text: str) -> None:
        if text not in shown:
            shown.add(text)
            print(f"Warning: {printable(text)}.", file=sys.stderr)

    def pass_on(source: str, text: str) -> None:
        if not HARMLESS.search(text):
            say(f"{source} says: {' '.join(text.split())[:500].rstrip('.')}")

    def show(message: object, *_: object) -> None:
        if isinstance(message, SettingWarning):
            say(with_flags(message))
        elif not isinstance(message, FOR_PROGRAMMERS):
            pass_on("a library", str(message))

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            pass_on("Transformers", record.getMessage())

    logger, handler = logging.getLogger("transformers"), Handler(logging.WARNING)
    logger.addHandler(handler)
    try:
        with warnings.catch_warnings(action="always"):
            warnings.showwarning = show  # type: ignore[assignment]
            yield
    finally:
        logger.removeHandler(handler)
