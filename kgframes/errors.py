"""The one exception that stands for a user's mistake."""

from collections.abc import Iterator
from contextlib import contextmanager


class KgframesError(ValueError):
    """Bad input or a bad option. The message is complete: the command prints it and nothing else."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import inside the block into a message that names the extra to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise KgframesError(
            f"This needs {error.name}: install kgframes with its '{extra}' extra, "
            f"such as pip install '.[{extra}]' in a clone."
        ) from error
