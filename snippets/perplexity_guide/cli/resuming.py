"""Where `score` keeps its progress, and what it says when a run stops or resumes."""

import argparse
import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from perplexity_guide.cli.outputs import output_names
from perplexity_guide.cli.replacing import is_stream
from perplexity_guide.scoring.resume_file import ResumeFile


@contextmanager
def resumable(args: argparse.Namespace) -> Iterator[ResumeFile | None]:
    """The file that keeps the scores until the block has succeeded, if there is a place for it."""
    if (path := _resume_path(args)) is None:
        yield None
        return
    resume_file = ResumeFile(path, args.resume)
    try:
        yield resume_file
    except KeyboardInterrupt:
        if not path.exists():
            raise
        raise KeyboardInterrupt(
            "interrupted: to go on, run the same command with --resume"
        ) from None
    if args.resume:
        print(f"Windows taken from the stopped run: {resume_file.reused:,}", file=sys.stderr)
    with suppress(OSError):
        path.unlink()


def _resume_path(args: argparse.Namespace) -> Path | None:
    """Beside the first output file, or else in the user's cache; None if that is read-only."""
    if files := [Path(name).resolve() for name in output_names(args) if not is_stream(name)]:
        return files[0].with_name(f"{files[0].name}.resume")
    try:
        folder = Path(
            os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "perplexity-guide"
        )
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, RuntimeError):  # there is no home, as in some containers
        return None
    run = ascii(
        [str(Path(args.file).resolve()), args.model, args.revision, args.window, args.stride]
    )
    name = f"{hashlib.sha256(run.encode()).hexdigest()[:16]}.resume"
    return folder / name if os.access(folder, os.W_OK) else None
