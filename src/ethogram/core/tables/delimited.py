"""CSV and TSV."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from ethogram.core.errors import InputError
from ethogram.core.files import MAX_BYTES, read_text
from ethogram.core.nouns import counted
from ethogram.core.tables.grid import MAX_TITLE_ROWS, Fit, Grid, Lines, Types
from ethogram.core.tables.workbook import MAX_CELL

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
_NUMBER = re.compile(r"-\d+(?:\.\d+)?")
# Tab-separated files are often written with no quoting. A cell such as `"Yes" he said` shows it.
_QUOTED = r'"(?:[^"]++|"")*+"'
_UNQUOTED = re.compile(rf'(?:(?:{_QUOTED}|(?!")[^\t\r\n]*+)[\t\r\n])*+{_QUOTED}[^\t\r\n]')
_OWN_COLUMNS = {"transcript", "turn"}


def guard(text: str) -> str:
    """Puts an apostrophe before what a spreadsheet would run. `_unguard` undoes it exactly.

    >>> guard("=1+1"), guard("-5")
    ("'=1+1", '-5')
    """
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def _unguard(text: str) -> str:
    return text[1:] if text[:1] == "'" and guard(text[1:]) == text else text


def read(path: Path, fit: Fit) -> Iterator[Grid]:
    csv.field_size_limit(MAX_BYTES)
    text = read_text(path)

    def best_fit(separator: str) -> tuple[int, int]:
        fits = [(0, 0)]
        with suppress(InputError):
            top = islice(_lines(path, text, separator), MAX_TITLE_ROWS)
            fits.extend((fit(cells), len(cells)) for _, cells in top)
        return max(fits)

    yield Grid(str(path), _lines(path, text, max(",\t;|，；", key=best_fit)))


def _lines(path: Path, text: str, separator: str) -> Lines:
    unended = False

    def lines() -> Iterator[str]:
        nonlocal unended
        for line in _LINE.finditer(text):
            unended = not line[0].endswith(("\r", "\n"))
            yield line[0]

    rows = csv.reader(
        lines(),
        delimiter=separator,
        quoting=csv.QUOTE_NONE
        if separator == "\t" and _UNQUOTED.match(text)
        else csv.QUOTE_MINIMAL,
        skipinitialspace=f'{separator} "' in text[:2000].split("\n")[0],
        strict=True,
    )
    number, ours, widths = 0, False, deque([0, 0], maxlen=2)
    try:
        for number, cells in enumerate(rows, 1):
            if unended and any(cells) and len(cells) < widths[0] == widths[1]:
                raise InputError(
                    f"{path}, row {number} is incomplete and has no line ending, so the file "
                    "seems cut short. Complete the row, or remove it."
                )
            widths.append(len(cells))
            yield number, [_unguard(cell) for cell in cells] if ours else cells
            ours = ours or (number <= MAX_TITLE_ROWS and _OWN_COLUMNS.issubset(cells))
    except csv.Error:
        raise InputError(
            f"{path}, row {number + 1}: a quotation mark is not closed where its cell ends, so "
            'the file is cut short or badly quoted. Put the cell in "quotes", and double each '
            "quotation mark inside it."
        ) from None


def write(
    path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]], types: Types
) -> list[str]:
    altered: Counter[str] = Counter()

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return int(value) if isinstance(value, bool) else value
        if len(value) > MAX_CELL:
            altered["ran past what Excel shows, though this file has all the text"] += 1
        if "\0" in value:
            altered["held a NUL character, which is written as ␀"] += 1
        safe = guard(value)
        if safe is not value:
            altered["got an apostrophe in front, so as not to run as a formula"] += 1
        return safe.replace("\0", "␀")

    # The byte-order mark is what makes Excel read the file as UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter="\t" if path.suffix.lower() == ".tsv" else ",")
        writer.writerows([cell(value) for value in row] for row in chain([columns], rows))
    return [f"{counted(count, 'cell')} {what}" for what, count in altered.items()]
