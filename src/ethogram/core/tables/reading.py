"""Finding a table's header, and giving its rows by field."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, NoReturn

from ethogram.core.errors import InputError
from ethogram.core.tables import delimited, parquet, workbook
from ethogram.core.tables.grid import MAX_TITLE_ROWS, Lines

_READERS = {".xlsx": workbook.read, ".xlsm": workbook.read, ".parquet": parquet.read}
_UNREAD = {".xls", ".ods", ".numbers"}


class Row(NamedTuple):
    place: str
    """Such as `q.csv, row 7`, counted as a spreadsheet does."""
    cells: dict[str, str]
    """As typed: by field, and other columns by their own header."""


def name_key(name: str) -> str:
    """A name without what varies in the typing of it.

    >>> name_key(" Speaker_ID: ")
    'speakerid'
    """
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold()) or name.strip()


class _Headers:
    def __init__(self, headers: Mapping[str, Sequence[str]], required: Sequence[str]) -> None:
        self.required = required
        self.names = {field: [field] for field in required} | {
            field: list(others if field in others else [field, *others])
            for field, others in headers.items()
        }
        self._folded = {field: [name_key(n) for n in names] for field, names in self.names.items()}

    def find(self, cells: Sequence[str]) -> dict[int, str]:
        """The field of each known column. A field takes the first of its names that is there."""
        free = {name_key(cell[:200]): at for at, cell in reversed(list(enumerate(cells)))}
        found = {}
        for field, names in self._folded.items():
            if name := next((name for name in names if name in free), None):
                found[free.pop(name)] = field
        return found

    def fit(self, cells: Sequence[str]) -> int:
        fields = self.find(cells).values()
        return len(fields) if all(field in fields for field in self.required) else 0

    def explain(self, path: Path, rows: Sequence[Sequence[str]]) -> InputError:
        nearest = max(rows, key=lambda row: (len(self.find(row)), len(row)), default=[])
        if not nearest:
            return InputError(f"{path} is empty.")
        found = self.find(nearest).values()
        missing = [field for field in self.required or self.names if field not in found]
        wanted = " and ".join(f'"{self.names[field][0]}"' for field in missing)
        seen = ", ".join(f'"{cell[:30]}"' for cell in nearest[:12])
        return InputError(
            f"{path} has no column headed {wanted}. The row most like a header holds {seen}. "
            "Add or rename the header."
        )


def _stop(error: InputError) -> NoReturn:
    raise error


def read_table(
    path: Path,
    headers: Mapping[str, Sequence[str]],
    required: Sequence[str],
    on_fault: Callable[[InputError], None] = _stop,
) -> Iterator[Row]:
    """Streams the rows below the header, from every sheet that has one. Empty rows are dropped.

    `headers` gives each field's other accepted names. `on_fault` hears of each unreadable row.
    """
    if path.suffix.lower() in _UNREAD and path.exists():
        raise InputError(f"{path}: this format is not read. Save it as .xlsx or .csv.")
    known = _Headers(headers, required)
    unfit: list[list[str]] = []
    found = False
    for name, lines in _READERS.get(path.suffix.lower(), delimited.read)(path, known.fit):
        top = []
        for number, cells in islice(lines, MAX_TITLE_ROWS):
            top.append((number, cells))
            if known.fit(cells) > 1:
                break
        # A one-word title, such as "Question", gives way to a fuller header below it.
        at = max(range(len(top)), key=lambda at: known.fit(top[at][1]), default=None)
        if at is None or not known.fit(top[at][1]):
            unfit += [cells for _, cells in top if any(cells)]
            continue
        found = True
        yield from _rows(name, top[at][1], known, chain(top[at + 1 :], lines), on_fault)
    if not found:
        raise known.explain(path, unfit)


def _rows(
    name: str,
    header: list[str],
    known: _Headers,
    lines: Lines,
    on_fault: Callable[[InputError], None],
) -> Iterator[Row]:
    fields = known.find(header)
    folded = [name_key(cell) for cell in header]
    if twice := [header[at] for at in fields if folded.count(folded[at]) > 1]:
        raise InputError(f'{name}: two columns are headed "{twice[0]}". Rename or remove one.')
    others = {at: cell.strip() for at, cell in enumerate(header) if at not in fields}
    keys = {at: key for at, key in others.items() if key and key not in known.names} | fields
    keys = dict(sorted(keys.items()))
    for number, cells in lines:
        if cells == header or not any(cell.strip() for cell in cells):
            continue
        place = f"{name}, row {number}"
        if any(cell.strip() for cell in cells[len(header) :]):
            fix = 'Give every column a header, and put text that holds the separator in "quotes".'
            on_fault(InputError(f"{place} has more cells than the header. {fix}"))
            continue
        cells += [""] * (len(header) - len(cells))
        yield Row(place, {key: cells[at] for at, key in keys.items()})
