"""The one pass over the store."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, get_args, get_type_hints

import numpy as np
import pandas as pd
from pandas import DataFrame

from ethogram.analyze.frames import exchanges, rows
from ethogram.analyze.frames.frames import Frames
from ethogram.core.codebook import study_codebook
from ethogram.core.labels import Settled, deciding, reference, settle
from ethogram.core.progress import progress
from ethogram.core.records import Condition, Sample, Transcript
from ethogram.core.store import Store

Watcher = Callable[[Transcript, Mapping[int, Settled]], None]
_UNKNOWN = 2


class _Labels:
    """Labels at one byte a value."""

    def __init__(self, columns: Sequence[str]) -> None:
        self._columns = columns
        self._cells = bytearray()
        self._rows: list[int] = []

    def add(self, row: int, values: Mapping[str, bool]) -> None:
        self._rows.append(row)
        self._cells.extend([values.get(name, _UNKNOWN) for name in self._columns])

    def frame(self) -> DataFrame:
        cells = np.frombuffer(self._cells, np.uint8).reshape(-1, len(self._columns))
        values = np.array([0, 1, np.nan], np.float32)[cells]
        return DataFrame(values, pd.Index(self._rows, dtype="int64"), list(self._columns))


def read_frames(store: Store, conditions: list[Condition], watch: Watcher) -> Frames:
    """Reads each transcript once, and shows it to `watch` while its text is still at hand."""
    codebook = study_codebook(store)
    labellers = store.labellers(codebook.version)
    order = deciding(labellers)
    coders = [labeller for labeller in labellers if labeller.kind == "reference"]
    shown, checked = _Labels(codebook.columns), _Labels(codebook.columns)
    runs: list[rows.RunRow] = []
    turns: list[rows.TurnRow] = []
    moves: list[exchanges.MoveRow] = []
    reviews: list[exchanges.ReviewRow] = []
    debates: list[exchanges.DebateRow] = []
    with progress("Reading", len(store)) as advance:
        for run, (transcript, labels) in enumerate(store.labelled([*order, *coders])):
            final, truth = settle(labels, order, codebook), reference(labels, coders, codebook)
            runs.append(rows.run_row(transcript))
            for row in rows.turn_rows(run, transcript, final, labels):
                shown.add(len(turns), final[row.turn].values if row.turn in final else {})
                if row.turn in truth:
                    checked.add(len(turns), truth[row.turn])
                turns.append(row)
            moves += exchanges.move_rows(run, transcript)
            reviews += exchanges.review_rows(run, transcript)
            debates += exchanges.debate_rows(run, transcript)
            watch(transcript, final)
            advance(1)
    frame = _runs(runs, conditions, store.document("sample", Sample))
    keys = frame[["condition", "item"]]
    return Frames(
        conditions=conditions,
        codebook=codebook,
        labellers=labellers,
        runs=frame,
        turns=_frame(turns, rows.TurnRow).join(keys, on="run"),
        shown=shown.frame(),
        reference=checked.frame(),
        moves=_frame(moves, exchanges.MoveRow).join(keys, on="run"),
        reviews=_frame(reviews, exchanges.ReviewRow).join(keys, on="run"),
        debates=_frame(debates, exchanges.DebateRow).join(keys, on="run"),
    )


def _runs(runs: list[rows.RunRow], conditions: list[Condition], sample: Sample | None) -> DataFrame:
    frame = _frame(runs, rows.RunRow)
    ids = frame["id"].astype(str)
    return frame.assign(
        id=ids,
        condition=frame["condition"].cat.set_categories([c.name for c in conditions]),
        item=frame.groupby(["task", "item"], sort=False).ngroup(),
        chance=ids.map(sample.chances if sample else {}).astype(float),
    )


def _frame(records: list[Any], kind: type[NamedTuple]) -> DataFrame:
    """Typed by the record's annotations, so that an empty frame is like any other.

    Names become categories in their order of appearance. The list is emptied, to free memory.
    """
    columns: dict[str, Any] = {}
    for at, (name, hint) in enumerate(get_type_hints(kind).items()):
        cells = [record[at] for record in records]
        if hint in (int, bool):
            columns[name] = np.array(cells, hint)
        elif hint is str or str in get_args(hint):
            codes, names = pd.factorize(pd.Series(cells, dtype=object))
            columns[name] = pd.Categorical.from_codes(codes, names)
        else:
            columns[name] = np.array(cells, float)
    records.clear()
    return DataFrame(columns)
