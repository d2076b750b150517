"""The rows of a file of questions, by field: from a table, JSON or JSON Lines."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ethogram.core.errors import InputError
from ethogram.core.files import read_data, read_text
from ethogram.core.tables import Row, name_key, read_table

LETTERS = "ABCDEFGHIJ"
_HEADERS = read_data("tasks/columns")
_OPTION = _HEADERS.pop("option")
_HEADERS |= {
    letter: [form.format(mark) for mark in (letter, number) for form in _OPTION]
    for number, letter in enumerate(LETTERS, 1)
}
_NAMES = {
    field: [name_key(name) for name in (field, *others)] for field, others in _HEADERS.items()
}


def question_rows(path: Path) -> Iterator[Row]:
    if path.suffix.lower() not in (".json", ".jsonl", ".ndjson"):
        return read_table(path, _HEADERS, ["question"])
    text = read_text(path)
    lines = [(at, line.strip()) for at, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) > 1 and lines[0][1].startswith("{") and lines[0][1].endswith("}"):
        return (_row(f"{path}, line {at}", _parse(path, line, at)) for at, line in lines)
    entries = _entries(_parse(path, text, 1))
    return (_row(f"{path}, entry {at}", entry) for at, entry in enumerate(entries, 1))


def _parse(path: Path, text: str, first_line: int) -> Any:
    try:
        return json.loads(text, parse_float=str, parse_int=str, parse_constant=str)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise InputError(f"{path}, line {line}: {error.msg}. Mend the JSON there.") from None
    except RecursionError:
        raise InputError(f"{path} is nested too deeply. Give a flat list of questions.") from None


def _entries(whole: Any) -> list[Any]:
    """A list of questions, one question, or an object that holds the list."""
    if not isinstance(whole, dict):
        return whole if isinstance(whole, list) else [whole]
    if isinstance(_by_field(whole).get("question"), str):
        return [whole]
    return max((v for v in whole.values() if isinstance(v, list)), key=len, default=[whole])


def _by_field(entry: dict[str, Any]) -> dict[str, Any]:
    keys = {name_key(key): key for key in entry}
    fields = {}
    for field, names in _NAMES.items():
        if name := next((name for name in names if name in keys), None):
            fields[keys[name]] = field
    return {fields.get(key, key): value for key, value in entry.items()}


def _row(place: str, entry: Any) -> Row:
    given = _by_field(entry) if isinstance(entry, dict) else {"question": entry}
    if isinstance(given.get("options"), list | dict):
        given |= _options(place, given.pop("options"))
    if isinstance(scores := given.get("target_scores"), dict) and scores:  # BIG-bench's layout.
        given["answer"] = max(scores, key=lambda target: scores[target] not in ("0", "0.0"))
    cells = {}
    for field, value in given.items():
        if isinstance(value, str | bool):
            cells[field] = value if isinstance(value, str) else "yes" if value else "no"
        elif field in _NAMES and value is not None:
            raise InputError(f'{place}: "{field}" is a list or an object. Give one text or number.')
    return Row(place, cells)


def _options(place: str, given: list[Any] | dict[str, Any]) -> dict[str, str]:
    pairs = given.items() if isinstance(given, dict) else zip(LETTERS, given, strict=False)
    options = {letter.upper(): text for letter, text in pairs}
    plain = all(isinstance(text, str) for text in options.values())
    if not plain or len(options) < len(given) or not set(options) <= set(LETTERS):
        fix = 'Give up to ten, as ["x", "y"] or {"A": "x", "B": "y"}.'
        raise InputError(f"{place}: the options cannot be read. {fix}")
    return {key: re.sub(rf"^[(（]?{key}[).）．、]", "", text) for key, text in options.items()}
