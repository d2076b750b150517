"""Writing a table in the format of its ending."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ethogram.core.atomic import replacing
from ethogram.core.errors import InputError
from ethogram.core.tables import delimited, parquet, workbook
from ethogram.core.tables.grid import Types

if TYPE_CHECKING:
    from pandas import DataFrame

_WRITERS = {
    ".csv": delimited.write,
    ".tsv": delimited.write,
    ".xlsx": workbook.write,
    ".parquet": parquet.write,
}
ENDINGS = tuple(_WRITERS)


def write_table(
    path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]], types: Types | None = None
) -> list[str]:
    """Writes all or nothing, and returns notes on what had to be altered.

    None is an empty cell. `types` tells Parquet of columns whose first rows may all be empty.
    """
    write = _WRITERS.get(path.suffix.lower())
    if write is None:
        raise InputError(f"{path}: end the name in one of {', '.join(ENDINGS)}.")
    with replacing(path) as draft:
        notes = write(draft, columns, rows, types or {})
    return [f"In {path.name}, {note}." for note in notes]


def write_frame(path: Path, table: "DataFrame") -> list[str]:
    rows = table.astype(object).where(table.notna(), None).itertuples(index=False)
    return write_table(path, list(table.columns), rows)
