"""One condition against another, on the same items."""

from math import sqrt

import numpy as np
from scipy import special, stats

from ethogram.analyze.estimators.estimates import (
    MIN_ITEMS,
    Difference,
    Reason,
    Values,
    Z,
    t_difference,
)
from ethogram.analyze.estimators.proportions import wilson

POWER = 0.8


def mcnemar(ours: Values, theirs: Values) -> Difference:
    """The exact test, with Newcombe's (1998) paired interval, method 10. Values are 0 or 1."""
    n, first, second = len(ours), float(ours.mean()), float(theirs.mean())
    both = float(ours @ theirs)
    gained, lost = ours.sum() - both, theirs.sum() - both
    cross = both * (n - both - gained - lost) - gained * lost
    spread = n**2 * sqrt(first * (1 - first) * second * (1 - second))
    phi = (max(cross - n / 2, 0) if cross > 0 else cross) / spread if spread else 0

    def margin(a: float, b: float) -> float:
        return sqrt(a * a - 2 * phi * a * b + b * b)

    (low_1, high_1), (low_2, high_2) = wilson(first, n), wilson(second, n)
    difference = float(gained - lost) / n
    return Difference(
        difference,
        difference - margin(first - low_1, high_2 - second),
        difference + margin(high_1 - first, second - low_2),
        _sign_test(ours - theirs),
    )


def paired_means(ours: Values, theirs: Values) -> Difference:
    """The paired t-test on item means."""
    gains = ours - theirs
    difference = float(gains.mean())
    if len(gains) < MIN_ITEMS:
        return Difference(difference, note=Reason.FEW_ITEMS)
    if np.allclose(gains, difference):
        return _unanimous(difference, len(gains))
    return t_difference(difference, float(gains.var(ddof=1)) / len(gains), len(gains) - 1)


def smallest_gain(gains: Values, runs: int) -> float | None:
    """The true gain that such a study finds four times in five, before Holm's adjustment.

    `runs` is the number of transcripts on each side. A gain needs some of them to differ, which
    sets a floor where none did. None means that no gain is large enough.
    """
    needed = Z + float(special.ndtri(POWER))
    gain = max(needed * sqrt(float(gains @ gains)) / len(gains), needed**2 / runs)
    return gain if gain <= 1 else None


def ratio_difference(ours: tuple[Values, Values], theirs: tuple[Values, Values]) -> Difference:
    """The difference of two rates, each given as hits and cases over the same list of items.

    An item may have no case on one side, so that this also serves where items are not shared.
    """
    sides = ours, theirs
    if not all(cases.sum() for _, cases in sides):
        return Difference(note=Reason.NO_CASES)
    rates = [float(hits.sum() / cases.sum()) for hits, cases in sides]
    difference = rates[0] - rates[1]
    items = min(int(np.count_nonzero(cases)) for _, cases in sides)
    if items < MIN_ITEMS:
        return Difference(difference, note=Reason.FEW_ITEMS)
    first, second = (
        (hits - rate * cases) / cases.sum()
        for (hits, cases), rate in zip(sides, rates, strict=True)
    )
    if np.allclose(first, second, atol=1e-12):
        return _unanimous(difference, items)
    variance = float(np.sum((first - second) ** 2)) * items / (items - 1)
    return t_difference(difference, variance, items - 1)


def _sign_test(gains: Values) -> float:
    differing = int(np.count_nonzero(gains))
    return float(stats.binomtest(int((gains > 0).sum()), differing).pvalue) if differing else 1.0


def _unanimous(difference: float, items: int) -> Difference:
    """Every item gave the same difference. The interval allows for items unlike any seen."""
    unseen = wilson(0, items)[1]
    return Difference(
        difference,
        difference - unseen * (1 + difference),
        difference + unseen * (1 - difference),
        _sign_test(np.full(items, round(difference, 12))),
    )
