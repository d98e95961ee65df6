"""The options that `score` and `diverge` share, and the library's settings that they stand for."""

import argparse
import warnings

from perplexity_guide.backends.protocol import Backend
from perplexity_guide.cli.parsing import Switch
from perplexity_guide.errors import SettingWarning
from perplexity_guide.reports.report import Protocol
from perplexity_guide.scoring.planning import Settings, choose_settings
from perplexity_guide.scoring.record_files import MODES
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
    add("--prompt-key", metavar="KEY", help="the key or column of the prompt (default: prompt)")
    add(
        "--completion-key",
        metavar="KEY",
        help="the key or column of the completion (default: completion)",
    )
    add("--messages-key", metavar="KEY", help="the key or column of the chat (default: messages)")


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
        action=Switch,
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


def settings_for(model: Backend, args: argparse.Namespace) -> Settings:
    return choose_settings(
        model, args.window, args.stride, args.bos, args.start_token, args.batch_size
    )


def warn_if_unused(args: argparse.Namespace, protocol: Protocol) -> None:
    """The library warns of other settings, but cannot tell --bos from its default."""
    if "bos" in args.given and args.bos and not protocol.bos:
        problem = "--bos has no effect: every record is a chat, and its template has no start token"
        warnings.warn(SettingWarning(problem), stacklevel=1)


def _positive(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"needs a whole number above 0, not {text!r}")
    return int(text)
