"""How success differs where a behaviour is shown: a linear model, clustered by item.

`shown` is 0 or 1. It may also be an unbiased stand-in for such a value, as `correction` makes,
which is why the sums are written out here and not left to a regression library.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import lsqr

from ethogram.analyze.estimators.estimates import (
    MIN_ITEMS,
    Codes,
    Difference,
    Reason,
    Values,
    item_sums,
    t_difference,
)

_TINY = 1e-6


def raw_slope(success: Values, shown: Values, items: Codes) -> Difference:
    """Success where the behaviour is shown, less success where it is not."""
    support = min(len(np.unique(items[side])) for side in (shown > 0.5, shown <= 0.5))
    return _slope(success, shown, items, [np.zeros_like(items)], support)


def adjusted_slope(success: Values, shown: Values, items: Codes, conditions: Codes) -> Difference:
    """The same, with a fixed effect for each item and each condition."""
    return _slope(success, shown, items, [items, conditions], varying_items(shown, items))


def varying_items(shown: Values, items: Codes) -> int:
    """The number of items that have runs both with the behaviour and without it."""
    present, runs = item_sums(items, (shown > 0.5).astype(float), np.ones(len(shown)))
    return int(((present > 0) & (present < runs)).sum())


def _slope(
    success: Values, shown: Values, items: Codes, effects: Sequence[Codes], support: int
) -> Difference:
    """`support` is the most items that the estimate can rest on."""
    if not len(success):
        return Difference(note=Reason.NO_CASES)
    if np.ptp(shown) == 0:
        return Difference(note=Reason.SAME_BEHAVIOUR)
    if np.ptp(success) == 0:
        return Difference(note=Reason.SAME_OUTCOME)
    design = _design(effects)
    x, y = _absorb(design, shown), _absorb(design, success)
    # A 0 or 1 is its own square. A stand-in is not, and its excess would shrink the slope.
    leverage = design.power(2).sum(axis=1) - (len(effects) - 1) / len(x)
    weights = x * x - (1 - leverage) * shown * (shown - 1)
    if not support or weights.sum() < _TINY:
        return Difference(note=Reason.NOT_IDENTIFIED)
    slope = float(x @ y / weights.sum())
    if y @ y < _TINY:
        return Difference(0.0, note=Reason.SAME_OUTCOME)
    scores, shares = item_sums(items, x * y - slope * weights, weights / weights.sum())
    # Where a condition all but fixes the behaviour, its few exceptions carry the whole estimate.
    support = min(support, round(1 / (shares @ shares)))
    if support < MIN_ITEMS:
        return Difference(slope, note=Reason.FEW_ITEMS)
    clustered = scores @ scores * support / (support - 1)
    # A rare behaviour whose few runs all succeed has a clustered variance near zero, and would
    # look certain. The variance that independent runs have under no association is the floor.
    free = max(len(y) - design.shape[1] + len(effects) - 1, 1)
    independent = (y @ y) / free * (x @ x)
    return t_difference(slope, float(max(clustered, independent) / weights.sum() ** 2), support - 1)


def _design(effects: Sequence[Codes]) -> sparse.csr_array:
    """One column for each level of each effect, of length 1 so that the solver needs few steps."""
    blocks = []
    for codes in effects:
        _, levels, sizes = np.unique(codes, return_inverse=True, return_counts=True)
        blocks.append(sparse.csr_array((sizes[levels] ** -0.5, (np.arange(len(codes)), levels))))
    return sparse.hstack(blocks, format="csr")


def _absorb(design: sparse.csr_array, values: Values) -> Values:
    """What is left of the values once the fixed effects are taken out."""
    fitted: Values = design @ lsqr(design, values, atol=1e-11, btol=1e-11, iter_lim=1000)[0]
    return values - fitted
