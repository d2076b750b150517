"""Reading users' files as text, and finding the data that ships with the package."""

import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from ethogram.core.errors import InputError

DATA = Path(str(files("ethogram.data")))
MAX_BYTES = 500_000_000
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "big5", "cp1252"]


def read_data(name: str) -> dict[str, Any]:
    """A TOML file that ships with the package, named like `prompts/en`."""
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))


def check_size(path: Path, limit: int = MAX_BYTES) -> None:
    """Refuses a file that is missing, or too large to read whole."""
    if not path.is_file():
        raise InputError(f"{path}: there is no such file. Check the name and the folder.")
    if (size := path.stat().st_size) > limit:
        raise InputError(
            f"{path} has {size / 1e6:,.1f} MB, past the limit of {limit / 1e6:,.0f} MB. "
            "Split it into smaller files."
        )


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    check_size(path, limit)
    readings = from_bytes(path.read_bytes(), threshold=1.0, cp_isolation=_ENCODINGS)
    # In a short file with one − or €, the library ranks cp1252 above valid UTF-8.
    best = min(readings, key=lambda read: "utf_8" not in read.could_be_from_charset, default=None)
    if best is None:
        raise InputError(
            f"{path} is not text in a known encoding, or ends in the middle of a character. "
            "Open it in an editor, and save it as UTF-8."
        )
    return str(best)
