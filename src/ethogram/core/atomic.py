"""Writing a file so that a failure never leaves half of it in place of a good one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ethogram.core.errors import EthogramError, InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a hidden draft to write, which takes the place of `path` once it is whole."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file.")
    draft = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
        yield draft
        draft.replace(path)
    except OSError as error:
        raise EthogramError(
            f"{path} could not be written: {error.strerror or error}. Check the free space and "
            "your right to write there, and close it if it is open. Then try again."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
