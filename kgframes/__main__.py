"""The `kgframes` program: what the commands need of a process of their own."""

import gc


def run() -> None:
    gc.set_threshold(100_000)  # imports and jobs make many objects, and hardly a cycle
    from kgframes.cli import interrupts, main

    interrupts.watch()
    try:
        main()
    finally:
        gc.freeze()  # or Python would search them all again as it exits, for up to a second


if __name__ == "__main__":
    run()
