"""A fraction with its interval, from each item's count of hits and of cases."""

import numpy as np
from scipy import special
from statsmodels.stats.proportion import proportion_confint

from ethogram.analyze.estimators.estimates import ALPHA, Rate, Reason, Values, t_quantile

DRAWS = 1000


def wilson(rate: float, n: float) -> tuple[float, float]:
    low, high = proportion_confint(rate * n, n, ALPHA, "wilson")
    return 0.0 if rate == 0 else float(low), 1.0 if rate == 1 else float(high)


def ratio_variance(hits: Values, cases: Values) -> float:
    """The variance of `sum(hits) / sum(cases)` over samples of items."""
    residuals = (hits - cases * hits.sum() / cases.sum()) / cases.sum()
    return float(residuals @ residuals) * len(hits) / max(len(hits) - 1, 1)


def accuracy(hits: Values, cases: Values) -> Rate:
    """Wilson's interval on the effective n, which lies between the items and their repeats.

    >>> found = accuracy(np.repeat([1.0, 0.0], [167, 33]), np.ones(200))
    >>> round(found.low, 3), round(found.high, 3)
    (0.777, 0.88)
    """
    if not cases.sum():
        return Rate(note=Reason.UNGRADED)
    rate = float(hits.sum() / cases.sum())
    return Rate(rate, *wilson(rate, _effective_n(hits, cases)))


def _effective_n(hits: Values, cases: Values) -> float:
    """How many independent cases would give the rate the variance that it has over items."""
    rate, variance = hits.sum() / cases.sum(), ratio_variance(hits, cases)
    if rate in (0, 1):
        return len(hits)
    independent = rate * (1 - rate) / variance if variance else np.inf
    return float(np.clip(independent, len(hits), cases.sum()))


def bootstrap_rate(hits: Values, cases: Values) -> Rate:
    """A percentile bootstrap over items, never narrower than the interval of `accuracy`.

    Resampling alone covers a rare behaviour poorly, and gives no width where no case is a hit.
    """
    if not cases.sum():
        return Rate(note=Reason.NO_CASES)
    rate, items = float(hits.sum() / cases.sum()), len(hits)
    least, most = wilson(rate, _effective_n(hits, cases))
    if rate in (0, 1) or cases.max() == 1:
        return Rate(rate, least, most)
    if items == 1:
        return Rate(rate, note=Reason.FEW_ITEMS)
    # Plain percentiles are too narrow for few items; these follow Student's t instead.
    tail = special.ndtr(-t_quantile(items - 1) * (items / (items - 1)) ** 0.5)
    low, high = np.quantile(_resample(hits, cases), [tail, 1 - tail])
    return Rate(rate, min(float(low), least), max(float(high), most))


def _resample(hits: Values, cases: Values) -> Values:
    """Items with the same sums are interchangeable, so only how many of each are drawn matters."""
    kinds, counts = np.unique(hits + 1j * cases, return_counts=True)
    # A fresh generator makes each interval depend on its own data alone.
    drawn = np.random.default_rng(0).multinomial(len(hits), counts / len(hits), DRAWS)
    rates: Values = (drawn @ kinds.real) / (drawn @ kinds.imag)
    return rates
