"""Fitting one logistic regression for each output over named features."""

import warnings
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from ethogram.annotate.linear import UNIT, Linear, Scores

Rows = NDArray[np.bool_]
_WIDE = 1000
"""With more features than this, the dual problem is several times quicker to solve."""
_SLIGHTEST = 8
"""A feature whose weights are all smaller than this many hundredths is left out."""


class Problem:
    """Rows of features, and for each output a signed weight: positive for yes, 0 for unknown."""

    def __init__(
        self, rows: Iterable[Mapping[str, float]], outputs: Sequence[str], targets: Scores
    ) -> None:
        vectorizer = DictVectorizer(dtype=np.float64)
        matrix = vectorizer.fit_transform(rows)
        repeated = np.bincount(matrix.indices, minlength=matrix.shape[1]) > 1
        self._matrix = matrix[:, repeated]
        self._matrix.indices = self._matrix.indices.astype(np.int32)  # liblinear takes no other.
        self._matrix.indptr = self._matrix.indptr.astype(np.int32)
        self._features = vectorizer.get_feature_names_out()[repeated]
        self._outputs, self._targets = outputs, targets

    def fit(self, rows: Rows, looseness: float) -> Linear:
        """Fits on some of the rows. Each output needs a yes and a no among them."""
        coefficients = self._coefficients(rows, looseness)
        *weights, bias = (UNIT * coefficients).round().astype(int).tolist()
        pairs = zip(self._features, weights, strict=True)
        kept = {name: row for name, row in pairs if max(map(abs, row)) >= _SLIGHTEST}
        return Linear(outputs=tuple(self._outputs), bias=bias, weights=kept)

    def cross_score(self, folds: NDArray[np.int_], looseness: float) -> Scores:
        """Each row's log odds, from a fit on the rows of the other folds."""
        scores = np.zeros(self._targets.shape)
        for fold in np.unique(folds):
            coefficients = self._coefficients(folds != fold, looseness)
            held = folds == fold
            scores[held] = self._matrix[held] @ coefficients[:-1] + coefficients[-1]
        return scores

    def _coefficients(self, rows: Rows, looseness: float) -> Scores:
        """A column for each output, with the bias last."""
        columns = []
        wide = self._matrix.shape[1] > _WIDE
        for target in self._targets.T:
            known = rows & (target != 0)
            model = LogisticRegression(
                C=looseness,
                solver="liblinear",
                dual=wide,
                tol=0.1 if wide else 0.01,
                intercept_scaling=3,
                random_state=0,
            )
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                model.fit(self._matrix[known], target[known] > 0, abs(target[known]))
            columns.append(np.append(model.coef_, model.intercept_))
        return np.array(columns).T
