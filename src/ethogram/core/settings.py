"""Reading the TOML files that users type, with errors that give the place and the fix."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from ethogram.core.errors import InputError, suggest
from ethogram.core.files import read_text

M = TypeVar("M", bound=BaseModel)
Place = Sequence[str | int]
MAX_BYTES = 1_000_000
_QUOTE_NAMES = 'Quote a name that has a dot, a colon or Chinese in it: [models."qwen2.5"].'


class Settings:
    """A parsed TOML file that remembers its lines, so that a fault can be pointed at."""

    def __init__(self, path: Path) -> None:
        self.path = path
        text = read_text(path, limit=MAX_BYTES)
        self._lines = text.split("\n")
        try:
            self.data = tomllib.loads(text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            curly = " Curly “quotes” do not count." if "“" in text else ""
            raise InputError(
                f'{path}: {error}. Write each setting as key = value, with text in plain "quotes" '
                f"and paths with / between folders. {_QUOTE_NAMES}{curly}"
            ) from None

    def parse(self, kind: type[M], data: dict[str, Any] | None = None, at: Place = ()) -> M:
        """Checks the whole file or, given `data`, the table that stands `at` a place in it."""
        data = self.data if data is None else data
        try:
            return kind.model_validate(data)
        except ValidationError as error:
            # Of a union's complaints about one value, the first is enough.
            faults: dict[str, str] = {}
            for detail in error.errors():
                place = _typed_part(data, detail["loc"], detail["type"] == "missing")
                faults.setdefault(self.where([*at, *place]), _explain(kind, place, dict(detail)))
            raise InputError("\n".join(f"{spot}: {why}" for spot, why in faults.items())) from None

    def error(self, place: Place, message: str) -> InputError:
        return InputError(f"{self.where(place)}: {message}")

    def where(self, place: Place) -> str:
        """Such as `study.toml, line 12 (conditions[2].model)`, with tables counted from 1."""
        name = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in place).lstrip(".")
        line = self._line(place)
        return f"{self.path}{f', line {line}' if line else ''}{f' ({name})' if name else ''}"

    def _line(self, place: Place) -> int | None:
        """The line of the longest start of `place` that is written as a header or a key."""
        table: list[str | int] = []
        counts: dict[str, int] = {}
        best, depth = None, 0
        for number, line in enumerate(self._lines, 1):
            if header := re.match(r"\s*(\[\[?)([^\[\]=]+)\]\]?\s*(#.*)?$", line):
                first, *rest = (part.strip(" \"'") for part in header[2].split("."))
                if header[1] == "[[":
                    counts[first] = counts.get(first, -1) + 1
                here = table = [first, *([counts[first]] if first in counts else []), *rest]
            elif key := re.match(r"\s*([^#=]+)=", line):
                here = [*table, *(part.strip(" \t\"'") for part in key[1].split("."))]
            else:
                continue
            if len(here) > depth and list(place[: len(here)]) == here:
                best, depth = number, len(here)
        return best


def _typed_part(node: Any, location: Place, missing: bool) -> Place:
    """Drops the names of union members that pydantic puts among the keys."""
    place = []
    for step in location:
        in_list = isinstance(node, list) and isinstance(step, int)
        if in_list or (isinstance(node, dict) and step in node):
            node = node[step]
            place.append(step)
    return [*place, location[-1]] if missing else place


def _explain(kind: type[BaseModel], place: Place, detail: dict[str, Any]) -> str:
    # A value is quoted only for a closed choice: a mistyped setting may hold a key.
    match detail["type"]:
        case "extra_forbidden" if (
            isinstance(detail["input"], dict) and str(place[-1])[:1].isdigit()
        ):
            return _QUOTE_NAMES
        case "extra_forbidden":
            return f'unknown key "{place[-1]}". {suggest(str(place[-1]), _fields(kind, place))}'
        case "missing":
            return f'"{place[-1]}" is missing. Add it.'
        case "literal_error":
            valid = re.findall(r"'([^']*)'", detail["ctx"]["expected"])
            return f'unknown value "{detail["input"]}". {suggest(str(detail["input"]), valid)}'
        case "value_error":
            return str(detail["ctx"]["error"])
        case "list_type" if isinstance(detail["input"], dict):
            return f"write each one under [[{place[-1]}]], with double brackets."
        case "model_type" | "dict_type":
            return "this should be a table of key = value lines."
    return f"{detail['msg'].replace('Input should', 'this should')}."


def _fields(kind: type[BaseModel], place: Place) -> list[str]:
    """The valid keys of the table that holds `place`."""
    for step in place[:-1]:
        if isinstance(step, str) and step in kind.model_fields:
            kind = _model_in(kind.model_fields[step].annotation) or kind
    return list(kind.model_fields)


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
