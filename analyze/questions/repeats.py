"""How alike the repeats of one item are."""

from pandas import DataFrame

from ethogram.analyze.estimators.estimates import Rate, Reason
from ethogram.analyze.estimators.proportions import bootstrap_rate


def agreement(
    rows: DataFrame, column: str
) -> tuple[int, int, float | None, float | None, float | None, str]:
    """Of the pairs of rows on one item, how many hold the same value: count, n and the `Rate`.

    Unlike the number of distinct values, this does not grow with the number of repeats.
    """
    sizes = rows.groupby(["item", column]).size()
    repeats = sizes.groupby(level="item").sum()
    alike = (sizes * (sizes - 1) // 2).groupby(level="item").sum()[repeats > 1].to_numpy(float)
    pairs = (repeats * (repeats - 1) // 2)[repeats > 1].to_numpy(float)
    rate = bootstrap_rate(alike, pairs) if len(pairs) else Rate(note=Reason.NO_REPEATS)
    return int(alike.sum()), int(pairs.sum()), *rate
