"""Excel workbooks."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from ethogram.core.archives import open_archive
from ethogram.core.errors import InputError
from ethogram.core.nouns import counted
from ethogram.core.tables.grid import Fit, Grid, Lines, Types, as_text

MAX_CELL = 32_767
"""In UTF-16 units, so an emoji counts twice."""
MAX_ROWS = 1_048_576
_CUT = " … [cut to fit the cell]"
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        # openpyxl warns of styles and extensions that it drops, none of which holds a value.
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:  # It lets through whatever its zip and XML parsers raise.
        raise InputError(f"{path} is damaged or not a workbook. Save it again as .xlsx.") from error


def read(path: Path, fit: Fit) -> Iterator[Grid]:
    from openpyxl import load_workbook

    open_archive(path).close()
    with _reading(path):
        book = load_workbook(path, read_only=True, data_only=True)
    with closing(book):
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            name = f'{path}, sheet "{sheet.title}"' if len(sheets) > 1 else str(path)
            yield Grid(name, _lines(path, sheet))


def _lines(path: Path, sheet: Any) -> Lines:
    sheet.reset_dimensions()  # Some programs state a wrong size.
    rows = enumerate(sheet.iter_rows(), 1)
    while True:
        with _reading(path):
            batch = [(number, [_shown(cell) for cell in row]) for number, row in islice(rows, 500)]
        if not batch:
            return
        yield from batch


def _shown(cell: Any) -> str:
    from openpyxl.utils.escape import unescape

    if isinstance(cell.value, str):
        return str(unescape(cell.value))
    text = as_text(cell.value)
    padded = text and set(cell.number_format) == {"0"}
    return text.zfill(len(cell.number_format)) if padded else text


def write(
    path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]], types: Types
) -> list[str]:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    altered: Counter[str] = Counter()
    book = Workbook(write_only=True)

    def append(sheet: Any, row: Sequence[object]) -> None:
        cells = [int(value) if isinstance(value, bool) else value for value in row]
        for at, value in enumerate(cells):
            if isinstance(value, str):
                cells[at] = cell = WriteOnlyCell(sheet, _fitted(value, altered))
                cell.data_type = "s"  # Or "=1+1" would be stored as a formula.
        sheet.append(cells)

    def new_sheet() -> Any:
        sheet = book.create_sheet()
        sheet.freeze_panes = "A2"
        append(sheet, columns)
        return sheet

    sheet = new_sheet()
    try:
        for number, row in enumerate(rows):
            if number and number % (MAX_ROWS - 1) == 0:
                sheet = new_sheet()
            append(sheet, row)
    finally:
        book.save(path)  # Nothing else closes and removes its temporary files.
    sheets = len(book.worksheets)
    notes = [f"{counted(count, 'cell')} {what}" for what, count in altered.items()]
    return notes + [f"the rows fill {sheets} sheets"] * (sheets > 1)


def _fitted(text: str, altered: Counter[str]) -> str:
    text, controls = _CONTROL.subn(lambda c: chr(min(0x2400 + ord(c[0]), 0xFFFD)), text)
    if controls:
        altered["held control characters, which are written as symbols such as ␛"] += 1
    text = _LOOKS_ESCAPED.sub("_x005F_", text)
    if len(text) > MAX_CELL // 2 and len(units := text.encode("utf-16-le")) > 2 * MAX_CELL:
        altered[f"had to be cut to Excel's {MAX_CELL:,} characters; other formats keep all"] += 1
        return units[: 2 * (MAX_CELL - len(_CUT))].decode("utf-16-le", "ignore") + _CUT
    return text
