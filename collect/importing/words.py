"""The names and patterns in `data/importing`."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from ethogram.core.files import read_data
from ethogram.core.tables import name_key


@cache
def names(file: str) -> dict[str, list[str]]:
    return read_data(f"importing/{file}")


@cache
def pattern(file: str, key: str) -> re.Pattern[str]:
    """Any of a list of regular expressions, in any letter case."""
    return re.compile("|".join(f"(?:{part})" for part in names(file)[key]), re.I | re.S)


@lru_cache(maxsize=4096)
def _keys_for(field: str, keys: tuple[str, ...]) -> list[str]:
    """Messages of one log have the same keys, so this is worked out once for all of them."""
    given = {name_key(key): key for key in keys if len(key) < 40}
    return [
        given[name] for name in map(name_key, (field, *names("fields")[field])) if name in given
    ]


def pick(record: Mapping[str, Any], field: str) -> Any:
    """The value under the first of a field's usual names that a record has."""
    for key in _keys_for(field, tuple(record)[:200]):
        if record[key] is not None:
            return record[key]
    return None
