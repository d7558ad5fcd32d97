"""The `kgframes` program."""

import gc


def run() -> None:
    gc.set_threshold(100_000)  # imports and jobs make many objects, and hardly a cycle
    try:
        from kgframes.cli import main

        main()
    except KeyboardInterrupt:  # before a command has begun
        raise SystemExit(130) from None
    finally:
        gc.freeze()  # or Python would search them all again as it exits, for up to a second


if __name__ == "__main__":
    run()
