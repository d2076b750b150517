"""Correcting a labeller's error with reference labels on a random sample."""

import numpy as np

from ethogram.analyze.estimators.estimates import Rate, Values, t_quantile
from ethogram.analyze.estimators.proportions import ratio_variance, wilson


def stand_ins(labels: Values, reference: Values, chances: Values) -> Values:
    """`label + sampled / π × (reference − label)`, which is the reference value on average.

    `chances` is π where a row was drawn, and NaN elsewhere. Drawn rows that were left blank count
    as missing at random: the filled ones stand for them.

    >>> nan = np.nan
    >>> stand_ins(np.array([0.0, 0, 1]), np.array([1, nan, nan]), np.array([0.5, nan, nan]))
    array([2., 0., 1.])
    """
    drawn = ~np.isnan(chances) & ~np.isnan(labels)
    checked = drawn & ~np.isnan(reference)
    answered = checked.sum() / max(drawn.sum(), 1)
    values = labels.copy()
    values[checked] += (reference - labels)[checked] / (chances[checked] * answered)
    return values


def corrected_rate(hits: Values, cases: Values, checked: Values) -> Rate:
    """The rate from each item's sum of stand-ins, and its number of `checked` cases.

    A small sample can miss the labeller's errors altogether, so the variance allows for one more
    than it found. The interval is never narrower than Wilson's over the cases, and has the degrees
    of freedom of the checked items.
    """
    estimate = float(hits.sum() / cases.sum())
    unseen = (1 - checked.sum() / cases.sum()) / checked.sum() ** 2
    spread = (ratio_variance(hits, cases) + unseen) ** 0.5
    margin = t_quantile(int(np.count_nonzero(checked)) - 1) * spread
    rate = float(np.clip(estimate, 0, 1))
    low, high = wilson(rate, float(cases.sum()))
    return Rate(rate, max(min(rate - margin, low), 0.0), min(max(rate + margin, high), 1.0))
