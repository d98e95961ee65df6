"""Write files so that a failed run leaves the old ones as they were, and no part of the new.

Until the run has succeeded its text is in files that have no name, which the system removes
however the process ends. Only then is each copied beside its target, and renamed.
"""

import gzip
import io
import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from perplexity_guide.cli.locking import claiming, remove


@contextmanager
def replacing(names: Sequence[str], inputs: Sequence[str] = ()) -> Iterator[dict[str, IO[str]]]:
    """A draft for each name, opened at once. They replace the files if the block succeeds."""
    _check_targets(names, inputs)
    targets = {name: real_path(name) for name in names if not is_stream(name)}
    with ExitStack() as stack:
        files: dict[str, IO[str]] = {}
        drafts: dict[str, IO[bytes]] = {}
        for name in names:
            with _writing(name):
                if name not in targets:
                    drafts[name] = Path(name).open("ab")  # noqa: SIM115
                elif stack.enter_context(claiming(targets[name])):
                    drafts[name] = TemporaryFile(dir=targets[name].parent)  # noqa: SIM115
                else:
                    raise ValueError(f"cannot write {name}: another run is writing it")
                stack.callback(_discard, drafts[name])
                files[name] = _Text(name, drafts[name])
                stack.callback(_discard, files[name])
        yield files
        copies = {}
        for name, file in files.items():  # all are complete before any old file goes
            with _writing(name):
                file.close()
                if name in targets:
                    copies[name] = targets[name].with_name(f".{secrets.token_hex(8)}.part")
                    stack.callback(remove, copies[name])
                    _copy(drafts[name], copies[name], like=targets[name])
                drafts[name].close()
        for name, copy in copies.items():
            with _writing(name):
                copy.replace(targets[name])


def is_stream(name: str) -> bool:
    """True of a pipe or a device, such as /dev/stdout, which is written to and never replaced."""
    path = Path(name)
    return name.startswith(("/dev/std", "/dev/fd/")) or path.is_char_device() or path.is_fifo()


def real_path(name: str) -> Path:
    """Where a name's links lead. `Path.resolve` treats a loop differently in each Python."""
    with _writing(name), suppress(FileNotFoundError):
        Path(name).stat()
    return Path(os.path.realpath(name))


class _Text(io.TextIOWrapper):
    """Text on its way to `draft`, which it leaves open. A full disk is reported by name."""

    def __init__(self, name: str, draft: IO[bytes]) -> None:
        binary: Any = (
            gzip.GzipFile("", "wb", compresslevel=6, fileobj=draft, mtime=0)
            if name.lower().endswith(".gz")
            else os.fdopen(draft.fileno(), "wb", closefd=False)
        )
        super().__init__(binary, encoding="utf-8", errors="backslashreplace", newline="")
        self._target = name

    def write(self, text: str) -> int:
        try:
            return super().write(text)
        except OSError as error:
            raise _cannot_write(self._target, error) from None


def _copy(draft: IO[bytes], copy: Path, like: Path) -> None:
    """Give the draft a name. At no moment can anyone read it who cannot read the old file."""
    old = like.stat() if like.exists() else None
    copy.touch(0o600 if old else 0o666, exist_ok=False)
    with copy.open("wb") as file:
        draft.seek(0)
        shutil.copyfileobj(draft, file)
        file.flush()
        os.fsync(file.fileno())
    if old:
        mode = stat.S_IMODE(old.st_mode)
        try:
            if copy.stat().st_gid != old.st_gid:
                shutil.chown(copy, group=old.st_gid)
        except OSError:
            mode &= ~stat.S_IRWXG
        copy.chmod(mode)


def _check_targets(names: Sequence[str], inputs: Sequence[str]) -> None:
    taken = set(map(_identity, inputs))
    for name in names:
        if name in ("", "-"):
            raise ValueError(f"cannot write {name!r}: name a file")
        path = real_path(name)
        if path.is_dir() or name.endswith(("/", os.sep)):
            raise ValueError(f"cannot write {name}: it is a folder")
        if path.exists() and not os.access(name, os.W_OK):
            raise ValueError(f"cannot write {name}: it is read-only")
        if _identity(name) in taken and (path.is_file() or not is_stream(name)):
            raise ValueError(f"cannot write {name}: it is the input, or another output")
        if not is_stream(name):
            taken.add(_identity(name))


def _identity(name: str) -> object:
    """The same for every name of one file, and for standard input that is redirected from it."""
    try:
        found = os.fstat(sys.stdin.fileno()) if name == "-" and sys.stdin else Path(name).stat()
    except (OSError, ValueError):
        return os.path.realpath(name)
    return found.st_dev, found.st_ino


def _discard(file: IO[Any]) -> None:
    with suppress(OSError):  # a full disk has been reported already
        file.close()


@contextmanager
def _writing(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _cannot_write(name, error) from None


def _cannot_write(name: str, error: OSError) -> ValueError:
    return ValueError(f"cannot write {name}: {error.strerror}")
