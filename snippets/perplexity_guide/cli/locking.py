"""Keep two runs from writing one file."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


@contextmanager
def claiming(path: Path) -> Iterator[bool]:
    """Hold `path` for the block. Yield False if another run holds it.

    The system releases a lock when its process ends, so a killed run blocks no other. Where there
    are no locks, as on Windows and some network disks, every claim succeeds.
    """
    with ExitStack() as stack:
        free = True
        try:
            _lock(path.with_name(f".{path.name}.lock"), stack)
        except OSError as error:
            free = not isinstance(error, BlockingIOError)
        yield free


def _lock(path: Path, stack: ExitStack) -> None:
    if sys.platform == "win32":
        return
    import fcntl

    while True:
        file = stack.enter_context(path.open("ab"))
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise
        except OSError:  # the disk has no locks
            break
        if os.fstat(file.fileno()).st_nlink:  # or else its last holder has just removed it
            break
    stack.callback(remove, path)


def remove(path: Path) -> None:
    """Tidy up, without hiding the result or the error that came before."""
    with suppress(OSError):
        path.unlink()
