"""The options and the set-up that `score` and `diverge` share."""

import argparse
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
from perplexity_guide.scoring.documents import MODES, RecordFile
from perplexity_guide.scoring.planning import Settings, choose_settings
from perplexity_guide.scoring.records import Keys

DTYPES = ("float32", "bfloat16", "float16", "float64", "auto")


def add_record_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a text or a file of records, or - for standard input")
    add(
        "--documents",
        choices=MODES,
        help="score the file as one text, each line alone, or each record of a data file "
        "(default: by the file's ending, and otherwise whole)",
    )
    add("--text-key", metavar="KEY", help="the key or column of the text (default: text)")
    add("--prompt-key", metavar="KEY", help="that of the prompt (default: prompt)")
    add("--completion-key", metavar="KEY", help="that of the completion (default: completion)")
    add("--messages-key", metavar="KEY", help="that of the chat (default: messages)")


def add_model_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--model",
        metavar="NAME",
        required=True,
        help="a name on the Hugging Face Hub, a folder, or a GGUF file",
    )
    add("--revision", metavar="COMMIT", help="the model's commit, tag or branch (default: main)")
    add(
        "--window",
        metavar="N",
        type=_positive,
        help="tokens that the model reads at once, the start token included "
        "(default: the model's context, at most 2048)",
    )
    add(
        "--stride",
        metavar="N",
        type=_positive,
        help="tokens from one window's start to the next (default: half the window)",
    )
    add(
        "--bos",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="open every window with the start token, so that every token of the text is scored "
        "(default: on)",
    )
    add(
        "--start-token",
        metavar="TEXT",
        help="the start token (default: the one that opened the model's training documents)",
    )
    add(
        "--batch-size",
        metavar="N",
        type=_positive,
        help="windows at once (default: chosen by their length)",
    )
    add(
        "--device",
        default="auto",
        help="such as cpu, cuda:1 or mps (default: a GPU if there is one)",
    )
    add(
        "--dtype",
        choices=DTYPES,
        default="float32",
        help="the precision of the model; auto takes the one it was saved in (default: float32)",
    )


def record_keys(args: argparse.Namespace, keep: list[str] | None = None) -> Keys:
    return Keys(args.text_key, args.prompt_key, args.completion_key, args.messages_key, keep or ())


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


def load_model(name: str, args: argparse.Namespace, revision: str | None = None) -> Backend:
    """Load a model, and keep Transformers' advice to programmers off standard error."""
    import huggingface_hub
    import transformers

    for library in (transformers, huggingface_hub):
        library.logging.set_verbosity(library.logging.CRITICAL)
    if not sys.stderr.isatty():
        transformers.logging.disable_progress_bar()
    return as_backend(name, revision=revision, device=args.device, dtype=args.dtype)


def settings_for(model: Backend, args: argparse.Namespace) -> Settings:
    return choose_settings(
        model, args.window, args.stride, args.bos, args.start_token, args.batch_size
    )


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


def _positive(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"needs a whole number above 0, not {text!r}")
    return int(text)
