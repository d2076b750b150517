"""What the estimators return, and why they may return nothing."""

from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

Values = NDArray[Any]
Codes = NDArray[np.integer[Any]]
"""Whole numbers that say which item, or which condition, each value belongs to."""

ALPHA = 0.05
Z = float(special.ndtri(1 - ALPHA / 2))
MIN_ITEMS = 5
"""With fewer items than this, a variance estimated from them is not worth an interval."""


class Reason(StrEnum):
    """Why a cell is empty or needs care. Tables hold the text, and reports translate it."""

    NO_CASES = "no case to count"
    UNGRADED = "no graded transcript"
    FEW_ITEMS = "too few items for an interval"
    NO_PAIRS = "no graded item in common"
    UNPAIRED = "no item in common, so not paired"
    SAME_BEHAVIOUR = "the behaviour does not vary"
    SAME_OUTCOME = "the outcome does not vary"
    NOT_IDENTIFIED = "the behaviour does not vary within items, once conditions are allowed for"
    FEW_CONDITIONS = "too few conditions"
    NO_REPEATS = "no item has two answers"
    FEW_CHECKED = "too few transcripts have reference labels"


class Rate(NamedTuple):
    rate: float | None = None
    low: float | None = None
    high: float | None = None
    note: str = ""


class Difference(NamedTuple):
    difference: float | None = None
    low: float | None = None
    high: float | None = None
    p: float | None = None
    note: str = ""


def t_quantile(df: int) -> float:
    return float(special.stdtrit(df, 1 - ALPHA / 2))


def t_difference(difference: float, variance: float, df: int) -> Difference:
    """Student's interval and test, for a difference between two fractions."""
    error = variance**0.5
    margin = t_quantile(df) * error
    # A linear model can leave the range of a fraction, and its interval must still hold it.
    low = max(difference - margin, min(-1.0, difference))
    high = min(difference + margin, max(1.0, difference))
    return Difference(difference, low, high, float(2 * special.stdtr(df, -abs(difference) / error)))


def item_sums(items: Codes, *columns: Values) -> list[Values]:
    """Each column summed by item, for the items that occur."""
    _, dense = np.unique(items, return_inverse=True)
    return [np.bincount(dense, column).astype(float) for column in columns]
