"""Tables of one row a turn, among them ethogram's own exports."""

from collections.abc import Iterator
from pathlib import Path

from ethogram.collect.importing.grouping import grouped
from ethogram.collect.importing.rows import EXPORTED, entry_from_rows, turn_number
from ethogram.collect.importing.source import Source
from ethogram.collect.importing.words import names
from ethogram.core.errors import InputError
from ethogram.core.exchange import Entry
from ethogram.core.tables import Row, read_table

ENDINGS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".parquet", ".xls", ".ods")
_KEY = ("transcript", "condition", "task", "item", "question", "repeat")


def read(content: object, source: Source) -> Iterator[Entry] | None:
    if not isinstance(content, Path) or content.suffix.lower() not in ENDINGS:
        return None
    return _entries(source)


def _entries(source: Source) -> Iterator[Entry]:
    for group in grouped(_keyed(source)):
        for rows in _conversations([Row(*row) for row in group]):
            with source.reading(rows[0].place):
                yield entry_from_rows(rows, source)


def _rows(source: Source) -> Iterator[Row]:
    named = {field: [header] for field, header in source.columns.items()}
    usual = {field: others for field, others in names("fields").items() if field not in named}
    # A header that the user names is looked for before the field's own name.
    headers = {field: [*header, field] for field, header in named.items()} | usual
    try:
        yield from read_table(source.path, headers, ["text", *named], source.skip)
    except InputError as error:
        hint = " Or name it, as in --column text=HEADER." * ("no column" in str(error))
        source.skip(InputError(f"{error}{hint}"))


def _keyed(source: Source) -> Iterator[tuple[object, Row]]:
    """Merged cells, and people, state a conversation's facts on its first row only."""
    stated: dict[str, dict[str, str]] = {}
    name = None
    for row in _rows(source):
        cells = row.cells
        if name is None and not _has_speakers(row, source):
            return
        if not cells.setdefault("speaker", cells.get("role", "")).strip():
            source.skip(InputError(f"{row.place} has no speaker. Fill it in, or remove the row."))
            continue
        name = cells.get("transcript", "").strip() or name or ""
        given = {field: cells[field] for field in _KEY if cells.get(field, "").strip()}
        known = stated[name] = stated.get(name, {}) | given
        sheet = row.place.rpartition(", row ")[0]
        yield (name or sheet, *map(known.get, _KEY)), Row(row.place, cells | known)


def _has_speakers(first: Row, source: Source) -> bool:
    cells = first.cells
    if "speaker" not in cells and "role" not in cells:
        fix = "Rename its header, or name it, as in --column speaker=HEADER."
        source.skip(InputError(f'{source.path} has no column headed "speaker". {fix}'))
        return False
    if not cells.keys() & {"transcript", "item", "question"}:
        source.notes.append(
            f"{source.path.name} has no column for the conversation, so its rows are read as one."
        )
    unread = [header for header in cells if header not in names("fields")]
    unread += ["answer"] * ("answer" in cells and not {"gold", "kind"} & {*cells, *source.columns})
    if unread and EXPORTED not in cells:
        source.notes.append(
            f"{source.path.name}: these columns were not read: {', '.join(unread[:20])}. "
            "--column says what one holds, as in --column gold=HEADER."
        )
    return True


def _conversations(rows: list[Row]) -> Iterator[list[Row]]:
    """Where the turn numbers start again, another conversation has the same name."""
    numbers = [turn_number(row) for row in rows]
    if None in numbers:
        yield rows
        return
    runs: list[list[Row]] = [[]]
    seen: set[int | None] = set()
    for at, (number, row) in enumerate(zip(numbers, rows, strict=True)):
        if number in seen and number != numbers[at - 1]:
            runs.append([])
            seen.clear()
        seen.add(number)
        runs[-1].append(row)
    yield from (sorted(run, key=lambda row: turn_number(row) or 0) for run in runs)
