"""Logistic regressions as plain data. Fitting needs scikit-learn, and scoring only NumPy."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import accumulate, chain, pairwise, repeat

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
        given = list(rows)
        ends = [0, *accumulate(map(len, given))]
        names = chain.from_iterable(given)
        found = np.fromiter(map(places.get, names, repeat(unknown)), np.intp, ends[-1])
        values = np.fromiter(chain.from_iterable(row.values() for row in given), float, ends[-1])
        terms = matrix.take(found, axis=0)
        scores: Scores = bias + [values[a:b].dot(terms[a:b]) for a, b in pairwise(ends)]
        return scores

    @cached_property
    def _arrays(self) -> tuple[dict[str, int], Scores, Scores]:
        places = {feature: place for place, feature in enumerate(self.weights)}
        unknown = [0] * len(self.outputs)
        matrix = np.array([*self.weights.values(), unknown]) / UNIT
        return places, matrix, np.array(self.bias) / UNIT
