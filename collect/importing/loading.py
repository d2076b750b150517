"""A text file's contents: a value for each line of JSON Lines, one value, or else its text."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from ethogram.collect.importing.literals import parse_repr
from ethogram.collect.importing.source import Source
from ethogram.core.errors import InputError
from ethogram.core.files import MAX_BYTES, check_size, read_text

_BY_LINE = (".jsonl", ".ndjson")
TEXT_ENDINGS = (*_BY_LINE, ".json", ".txt", ".log", ".out", ".md", ".markdown")
_BLANK = ("", b"", BOM_UTF8)
MAX_DEPTH = 100
MAX_LINE = 100_000_000
MAX_STREAMED = 100 * MAX_BYTES
_VALUE = re.compile(r"""[\s\[]*+(\{\s*["']|(messages=\[)?[A-Z]\w+\(\w+=)""")
_SEVERAL_VALUES = re.compile(r"\s*+(\{.*\}|\[.*\])[ \t\r]*\n\s*+[\[{]")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def contents(source: Source) -> Iterator[tuple[str, object]]:
    path = source.path
    if path.suffix.lower() in _BY_LINE and _is_utf8_by_line(path):
        yield from _values(_lines(path), source)
        return
    text = read_text(path)
    if not text.strip():
        raise InputError(f"{path} is empty.")
    if path.suffix.lower() not in (*_BY_LINE, ".json") and not _VALUE.match(text):
        yield str(path), _COLOUR.sub("", re.sub(r"\r{1,2}\n|\r", "\n", text))
    elif _SEVERAL_VALUES.match(text):
        yield from _values(text.split("\n"), source)
    else:
        yield str(path), parse_value(text, str(path))


def _lines(path: Path) -> Iterator[bytes]:
    check_size(path, MAX_STREAMED)
    with path.open("rb") as file:
        for line in iter(partial(file.readline, MAX_LINE), b""):
            if len(line) == MAX_LINE:
                raise InputError(
                    f"{path} has a line past the limit of {MAX_LINE / 1e6:.0f} MB. "
                    "Write one transcript a line."
                )
            yield line


def _is_utf8_by_line(path: Path) -> bool:
    """Whether the file can be streamed. A torn or damaged line does not decide that."""
    first = next(_lines(path), b"")
    if first.removeprefix(BOM_UTF8).strip() in (b"[", b"{") or b"\0" in first[:4]:
        return False
    telling = (line for line in _lines(path) if not line.isascii() and line.endswith(b"\n"))
    text = next(telling, b"").decode(errors="replace")
    return 4 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore"))


def _values(lines: Iterable[str | bytes], source: Source) -> Iterator[tuple[str, object]]:
    for number, line in enumerate(lines, 1):
        if line.strip() not in _BLANK:
            place = f"{source.path}, line {number}"
            try:
                yield place, parse_value(line, place)
            except InputError as error:
                source.skip(error)


def parse_value(text: str | bytes, place: str) -> object:
    """JSON, or what Python prints for the same data."""
    try:
        text = text.decode("utf-8-sig") if isinstance(text, bytes) else text
        try:
            value = json.loads(text, strict=False, parse_constant=lambda _: None)
        except json.JSONDecodeError:
            if (value := parse_repr(text)) is None:
                raise
        if text.count("[") + text.count("{") > MAX_DEPTH and _too_deep(value):
            raise RecursionError
    except RecursionError:
        raise InputError(f"{place} is nested past the limit of {MAX_DEPTH} levels.") from None
    except ValueError as error:
        why = str(error).replace("line 1 column", "column")
        raise InputError(
            f"{place} is cut short or is not JSON ({why:.120}). Repair or remove it."
        ) from None
    return value


def _too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        nested = [
            v.values() if isinstance(v, dict) else v for v in level if isinstance(v, list | dict)
        ]
        if not nested:
            return False
        level = [inner for outer in nested for inner in outer]
    return True
