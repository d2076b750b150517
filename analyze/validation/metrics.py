"""Precision, recall, F1 and Cohen's κ from weighted counts, with intervals by cluster.

scikit-learn scores one pair of label lists at a time. Here every act and every resample is scored
at once, from counts whose last axis is: both no, only the labeller, only the reference, both yes.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
METRICS = ("precision", "recall", "f1", "kappa")
_RESAMPLES = 2000
_AT_ONCE = 100


def measure(counts: Floats) -> Floats:
    """The `METRICS` along the last axis, with NaN for one that is undefined.

    >>> measure(np.array([5.0, 1, 1, 3])).round(2).tolist()
    [0.75, 0.75, 0.75, 0.58]
    """
    tn, fp, fn, tp = np.moveaxis(counts, -1, 0)
    by_chance = (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn)
    with np.errstate(invalid="ignore"):
        f1 = 2 * tp / (2 * tp + fp + fn)
        kappa = 2 * (tp * tn - fp * fn) / by_chance
        return np.stack([tp / (tp + fp), tp / (tp + fn), f1, kappa], axis=-1)


def intervals(counts: Floats, turn_weight: float) -> tuple[Floats, Floats]:
    """The ends of 95% intervals, from counts with the axes cluster, act and cell.

    Resampling alone never shows an error that the sample lacks, so three hits of three would read
    as certainly perfect. Each cell therefore also gets Jeffreys' prior of half a turn.
    """
    random = np.random.default_rng(0)
    clusters = len(counts)
    chances = np.full(clusters, 1 / clusters)
    totals = np.concatenate(
        [
            np.tensordot(random.multinomial(clusters, chances, _AT_ONCE), counts, 1)
            for _ in range(_RESAMPLES // _AT_ONCE)
        ]
    )
    prior = turn_weight * random.gamma(0.5, size=(_RESAMPLES, 1, 4))
    low, high = np.quantile(measure(totals + prior), [0.025, 0.975], axis=0)
    estimate = measure(counts.sum(axis=0))
    enough = (counts.any(axis=2).sum(axis=0) > 1)[:, None]
    return (
        np.where(enough, np.minimum(low, estimate), np.nan),
        np.where(enough, np.maximum(high, estimate), np.nan),
    )
