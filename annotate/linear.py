"""Logistic regressions as plain data. Fitting needs scikit-learn, and scoring only NumPy."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from ethogram.core.records import Record

Features = Mapping[str, float]
Scores = NDArray[np.float64]
"""Log odds, with a column for each output."""
UNIT = 100
"""Weights are whole hundredths, which keeps the files small and alike on every machine."""


class Linear(Record):
    outputs: tuple[str, ...]
    bias: list[int]
    weights: dict[str, list[int]]
    """By feature, one for each output."""

    def score(self, rows: Iterable[Features]) -> Scores:
        """A line for each row."""
        places, matrix, bias = self._arrays
        unknown = len(places)
        found: list[int] = []
        values: list[float] = []
        starts = []
        for row in rows:
            starts.append(len(found))
            # `reduceat` needs a term in every row.
            found.append(unknown)
            values.append(0.0)
            found += map(places.get, row, repeat(unknown))
            values += row.values()
        terms = matrix.take(np.fromiter(found, np.intp, len(found)), axis=0)
        terms *= np.fromiter(values, float, len(values))[:, None]
        scores: Scores = np.add.reduceat(terms, starts) + bias
        return scores

    @cached_property
    def _arrays(self) -> tuple[dict[str, int], Scores, Scores]:
        places = {feature: place for place, feature in enumerate(self.weights)}
        unknown = [0] * len(self.outputs)
        matrix = np.array([*self.weights.values(), unknown]) / UNIT
        return places, matrix, np.array(self.bias) / UNIT
