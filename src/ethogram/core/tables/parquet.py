"""Parquet."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from ethogram.core.errors import InputError
from ethogram.core.files import check_size
from ethogram.core.tables.grid import Fit, Grid, Lines, Types, as_text

MAX_BYTES = 20_000_000_000
_BATCH = 5_000


def read(path: Path, fit: Fit) -> Iterator[Grid]:
    check_size(path, MAX_BYTES)
    yield Grid(str(path), _lines(path))


def _lines(path: Path) -> Lines:
    from pyarrow import ArrowException
    from pyarrow.parquet import ParquetFile

    try:
        with ParquetFile(path) as file:
            yield 0, file.schema_arrow.names
            batches = (batch.to_pydict().values() for batch in file.iter_batches(_BATCH))
            rows = (row for batch in batches for row in zip(*batch, strict=True))
            yield from enumerate(([_text(value) for value in row] for row in rows), 1)
    except (ArrowException, OSError) as error:
        raise InputError(f"{path} is damaged or not Parquet ({error}). Save it again.") from None


def _text(value: object) -> str:
    nested = isinstance(value, list | dict)
    return json.dumps(value, ensure_ascii=False, default=str) if nested else as_text(value)


def write(
    path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]], types: Types
) -> list[str]:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    arrow = {int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
    rest = iter(rows)
    batch = list(islice(rest, _BATCH))

    def kind(at: int, name: str) -> type:
        return types.get(name) or next((type(r[at]) for r in batch if r[at] is not None), str)

    schema = pa.schema((n, arrow.get(kind(at, n), pa.string())) for at, n in enumerate(columns))
    with ParquetWriter(path, schema) as writer:
        while batch:
            writer.write_batch(pa.record_batch(list(zip(*batch, strict=True)), schema=schema))
            batch = list(islice(rest, _BATCH))
    return []
