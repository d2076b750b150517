"""What each kind of table file gives its reader: numbered rows of text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime, time
from typing import NamedTuple

Lines = Iterator[tuple[int, list[str]]]
Types = Mapping[str, type]


class Grid(NamedTuple):
    name: str
    lines: Lines


Fit = Callable[[Sequence[str]], int]
"""How many known headers a row holds, or 0 if it lacks a required one."""

MAX_TITLE_ROWS = 50


def as_text(value: object) -> str:
    """A typed cell as a spreadsheet shows it.

    >>> [as_text(value) for value in (None, 7.0, 0.1 + 0.2, True)]
    ['', '7', '0.3', 'TRUE']
    """
    match value:
        case str():
            return value
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float():
            return "" if value != value else f"{value:.15g}"
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case bytes():
            return value.decode(errors="replace")
    return str(value)
