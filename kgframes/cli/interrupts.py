"""Ctrl-C ends a command soon, and without a word."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_STATUS = 130  # what shells give to Ctrl-C
_CLEANUP_SECONDS = 2
_pressed = threading.Event()


def watch() -> None:
    """Python waits for compiled loops and for the store, even for minutes. Every job may safely be killed."""

    def interrupt(*_: object) -> None:
        _pressed.set()
        raise KeyboardInterrupt

    def end_soon() -> None:
        while os.read(signals, 1)[0] != signal.SIGINT:
            pass
        time.sleep(_CLEANUP_SECONDS)
        os._exit(_STATUS)

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a job in the background ignores it
        signals, sender = os.pipe()
        os.set_blocking(sender, False)
        signal.set_wakeup_fd(sender)
        signal.signal(signal.SIGINT, interrupt)
        threading.Thread(target=end_soon, daemon=True).start()


@contextmanager
def quietly() -> Iterator[None]:
    """A library may turn the interrupt into an error of its own."""
    try:
        yield
    except BaseException as error:
        if _pressed.is_set() or isinstance(error, KeyboardInterrupt):
            raise SystemExit(_STATUS) from None
        raise
