"""The tables of a validation: scores, agreement between coders, and disagreements."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
from pandas import DataFrame

from ethogram.analyze.validation.cases import Case, Cases, Values, gather
from ethogram.analyze.validation.metrics import METRICS, Floats, intervals, measure
from ethogram.core.store import Store

_ESTIMATES = [metric + end for metric in METRICS for end in ("", "_low", "_high")]
_COMPARED = ["language", "behaviour", "n", "positives", "unlabelled", *_ESTIMATES]
Row = tuple[object, ...]


def score_labellers(store: Store) -> DataFrame:
    """One row for each labeller, language and act or behaviour. Empty without reference labels."""
    return scores(gather(store))


def scores(cases: Cases) -> DataFrame:
    rows = [(name, *row, cases.weighted) for name in cases.labellers for row in _rows(cases, name)]
    return DataFrame(rows, columns=["labeller", *_COMPARED, "weighted"])


def agreement(cases: Cases) -> DataFrame:
    """Each pair of coders, on the cells that both filled."""
    rows = []
    for first, second in combinations(cases.coders, 2):
        both = [case for case in cases.turns if first in case.readings and second in case.readings]
        turns = [case._replace(reference=case.readings[first]) for case in both]
        rows += [(first, second, *row) for row in _rows(cases._replace(turns=turns), second)]
    table = DataFrame(rows, columns=["coder", "other_coder", *_COMPARED])
    return table.filter(regex="^(?!precision|recall|unlabelled)")


def disagreements(cases: Cases) -> DataFrame:
    """One row for each turn and act on which the coders and labellers are not all agreed."""
    readers = [*cases.coders, *cases.labellers]
    rows = []
    for case in cases.turns:
        readings = [case.reference, *(case.readings.get(name, {}) for name in readers)]
        for column in _finest(case, cases):
            values = [reading.get(column) for reading in readings]
            if True in values and False in values:
                speaker, text = case.turn.speaker, case.turn.text
                rows.append((case.transcript, case.number, column, *values, speaker, text))
    marks = ["reference", *readers]
    table = DataFrame(rows, columns=["transcript", "turn", "behaviour", *marks, "speaker", "text"])
    return table.astype(dict.fromkeys(marks, "Int64"))


def _finest(case: Case, cases: Cases) -> list[str]:
    """What the coders labelled, less each behaviour that only repeats its acts."""
    coded = {column for coder in cases.coders for column in case.readings.get(coder, {})}
    repeated = {name for name, b in cases.codebook.behaviours.items() if coded.issuperset(b.acts)}
    return [column for column in cases.codebook.columns if column in coded - repeated]


def _rows(cases: Cases, reader: str) -> Iterator[Row]:
    for language in ["all", *sorted({case.language for case in cases.turns})]:
        if turns := [case for case in cases.turns if language in ("all", case.language)]:
            yield from ((language, *row) for row in _compare(turns, reader, cases.codebook.columns))


def _compare(turns: Sequence[Case], reader: str, columns: Sequence[str]) -> Iterator[Row]:
    truth = _grid([case.reference for case in turns], columns)
    cells = 2 * truth + _grid([case.readings.get(reader, {}) for case in turns], columns)
    hits = cells[..., None] == np.arange(4)
    weights = np.array([case.weight for case in turns])
    clusters = _clusters(turns)
    counts = np.zeros((max(clusters) + 1, len(columns), 4))
    np.add.at(counts, clusters, hits * weights[:, None, None])
    ends = intervals(counts, float(weights.mean()))
    estimates = np.stack([measure(counts.sum(axis=0)), *ends], axis=-1)
    for at, column in enumerate(columns):
        if known := int(np.isfinite(truth[:, at]).sum()):
            n, positives = int(hits[:, at].sum()), int(hits[:, at, 2:].sum())
            yield column, n, positives, known - n, *estimates[at].ravel()


def _grid(readings: Sequence[Values], columns: Sequence[str]) -> Floats:
    return np.array([[values.get(column) for column in columns] for values in readings], float)


def _clusters(turns: Sequence[Case]) -> list[int]:
    """By item, or by transcript where all are about one item."""
    several = len({case.item for case in turns}) > 1
    numbers: dict[object, int] = {}
    keys = (case.item if several else case.transcript for case in turns)
    return [numbers.setdefault(key, len(numbers)) for key in keys]
