"""The `kgframes` program: what the commands need of a process of their own."""

import gc
import os
import signal
import threading
import time

from kgframes.errors import INTERRUPTED

_CLEANUP_SECONDS = 2


def run() -> None:
    gc.set_threshold(100_000)  # imports and jobs make many objects, and hardly a cycle
    try:
        _end_soon_after_ctrl_c()
        from kgframes.cli import main

        main()
    except KeyboardInterrupt:  # before a command has begun
        raise SystemExit(INTERRUPTED) from None
    finally:
        gc.freeze()  # or Python would search them all again as it exits, for up to a second


def _end_soon_after_ctrl_c() -> None:
    """Python waits for compiled loops and for the store, even for minutes. Every job may safely be killed."""
    signals, sender = os.pipe()
    os.set_blocking(sender, False)
    signal.set_wakeup_fd(sender)

    def watch() -> None:
        while os.read(signals, 1)[0] != signal.SIGINT:
            pass
        time.sleep(_CLEANUP_SECONDS)
        os._exit(INTERRUPTED)

    threading.Thread(target=watch, daemon=True).start()


if __name__ == "__main__":
    run()
