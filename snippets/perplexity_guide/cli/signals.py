"""Stop as tidily for `kill`, a scheduler or a closed terminal as for Ctrl-C."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

STOPPING = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def as_interrupts(received: list[int]) -> Iterator[None]:
    """In the block, such a signal is added to `received` and raises `KeyboardInterrupt`.

    One that is ignored, as under `nohup`, or that the calling program handles, is left alone.
    """

    def interrupt(number: int, _: object) -> None:
        received.append(number)
        if len(received) == 1:  # a second must not cut the tidying short
            raise KeyboardInterrupt

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in STOPPING:
                if signal.getsignal(number) == signal.SIG_DFL:
                    stack.callback(signal.signal, number, signal.SIG_DFL)
                    signal.signal(number, interrupt)
        yield
