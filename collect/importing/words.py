"""The names and patterns in `data/importing`."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any

from ethogram.core.files import DATA
from ethogram.core.tables import fold


@cache
def names(file: str) -> dict[str, list[str]]:
    return tomllib.loads((DATA / "importing" / f"{file}.toml").read_text(encoding="utf-8"))


@cache
def pattern(file: str, key: str) -> re.Pattern[str]:
    """Any of a list of regular expressions, in any letter case."""
    return re.compile("|".join(f"(?:{part})" for part in names(file)[key]), re.I | re.S)


_fold_key = cache(fold)


@cache
def _keys(field: str) -> list[str]:
    return [fold(name) for name in (field, *names("fields")[field])]


def pick(record: Mapping[str, Any], field: str) -> Any:
    """The value under the first of a field's usual names that a record has."""
    given = {_fold_key(k): v for k, v in record.items() if v is not None and len(k) < 40}
    return next((given[name] for name in _keys(field) if name in given), None)
