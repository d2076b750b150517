"""A list where one value belongs makes one condition for each value."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import product
from math import prod
from typing import Any

from ethogram.core.settings import Place, Settings

MAX_CONDITIONS = 5000
_NEVER_SWEPT = {"name", "protocol", "against", "stances", "prompts"}
Swept = dict[str, Any]
"""The value of each swept setting, under the name that it has in the condition's name."""


def expand(
    table: dict[str, Any], settings: Settings, at: Place
) -> Iterator[tuple[dict[str, Any], Swept]]:
    """Each combination of the table's lists, as a table of single values."""
    lists = dict(_lists({key: table[key] for key in table if key not in _NEVER_SWEPT}))
    for path, values in lists.items():
        if not values:
            raise settings.error([*at, *path], "this list is empty. Give it a value.")
    if (size := prod(map(len, lists.values()))) > MAX_CONDITIONS:
        message = f"the lists make {size:,} conditions, past the limit of {MAX_CONDITIONS:,}."
        raise settings.error(at, f"{message} Shorten them.")
    for chosen in product(*lists.values()):
        single, swept = deepcopy(table), {}
        for (*outer, key), value in zip(lists, chosen, strict=True):
            (single[outer[0]] if outer else single)[key] = value
            swept[".".join([*outer, key]).removeprefix("models.")] = value
        yield single, swept


def _lists(table: dict[str, Any]) -> Iterator[tuple[tuple[str, ...], list[Any]]]:
    for key, value in table.items():
        if isinstance(value, list):
            yield (key,), value
        elif isinstance(value, dict):
            yield from (((key, k), v) for k, v in value.items() if isinstance(v, list))


def suffix(swept: Swept) -> str:
    """What follows the name.

    >>> suffix({"worker": "weak", "temperature": 0.5})
    ' worker=weak temperature=0.5'
    """
    return "".join(f" {key}={value}" for key, value in swept.items())
