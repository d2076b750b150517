"""The three shapes of table that the questions share: rates, paired accuracy and paired rates."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from pandas import DataFrame

from ethogram.analyze.estimators import paired
from ethogram.analyze.estimators.estimates import Difference, Rate, Reason
from ethogram.analyze.estimators.proportions import bootstrap_rate
from ethogram.analyze.frames.frames import Frames, Pair

_TESTED = ["difference", "low", "high", "p", "note"]


def table(rows: Iterable[Sequence[object]], columns: Sequence[str]) -> DataFrame:
    """None becomes an empty cell in a column of numbers."""
    cells = [[np.nan if cell is None else cell for cell in row] for row in rows]
    frame = DataFrame(cells, columns=list(columns))
    return frame.assign(note=frame["note"].map(str)) if "note" in columns else frame


def holm(tests: DataFrame, family: "str | pd.Series[str]") -> DataFrame:
    """Adds `p_adjusted`, by Holm's method over the rows that have a p and the same `family`."""
    tests = tests.assign(family=family).astype(dict.fromkeys(_TESTED[:-1], float))
    # statsmodels collects garbage in each call of its Holm, which here would add seconds.
    ranked = tests.dropna(subset="p").sort_values("p", kind="stable")
    left = ranked.groupby("family").cumcount(ascending=False) + 1
    adjusted = (ranked["p"] * left).groupby(ranked["family"]).cummax().clip(upper=1)
    tests.insert(list(tests.columns).index("p") + 1, "p_adjusted", adjusted)
    return tests


def plain(frames: Frames, found: DataFrame) -> DataFrame:
    """The rows to tell of first: edited and scripted conditions have sections of their own."""
    rows = found[~found["condition"].isin(frames.staged)]
    return rows if len(rows) else found


def groups(rows: DataFrame, by: Sequence[str]) -> Iterator[tuple[tuple[Any, ...], DataFrame]]:
    """As `groupby`, where no key at all makes one group of everything."""
    if by:
        yield from rows.groupby(list(by))
    elif len(rows):
        yield (), rows


def rates(rows: DataFrame, values: DataFrame, by: Sequence[str], name: str) -> DataFrame:
    """How often each column of `values` is 1 in each group of `rows`. `name` heads the columns."""
    found = []
    for key, group in groups(rows[[*by, "item"]], by):
        _, items = np.unique(group["item"], return_inverse=True)
        for column, cells in zip(values, values.loc[group.index].to_numpy().T, strict=True):
            hits = np.bincount(items, cells == 1).astype(float)
            cases = np.bincount(items, ~pd.isna(cells)).astype(float)
            rate = bootstrap_rate(hits[cases > 0], cases[cases > 0])
            count, n = int(hits.sum()), int(cases.sum())
            found.append((*key, column, count, n, len(group) - n, *rate))
    return table(found, [*by, name, "count", "n", "unknown", *Rate._fields])


def shares(rows: DataFrame, by: Sequence[str], **measures: "pd.Series[Any]") -> DataFrame:
    """`rates` for measures that are NaN where they do not apply. One without cases is left out."""
    values = DataFrame({name: cells.astype(float) for name, cells in measures.items()})
    found = rates(rows, values, by, "measure").drop(columns="unknown")
    return found[found["n"] > 0].reset_index(drop=True)


def compare_accuracy(graded: DataFrame, pairs: Iterable[Pair]) -> DataFrame:
    """A row for each pair of conditions, over the items that are graded in both."""
    scores = graded.groupby(["condition", "item"])["correct"].agg(["mean", "size"])
    sides = {str(name): side.droplevel(0) for name, side in scores.groupby(level=0)}
    found = []
    for pair in pairs:
        ours, theirs = (sides.get(name, scores.droplevel(0)[:0]) for name in pair)
        found.append((*pair, *_paired_accuracy(*ours.align(theirs, "inner", axis=0))))
    columns = ["condition", "baseline", "pairs", *_TESTED, "test", "gained", "lost"]
    return table(found, [*columns, "smallest_gain"])


def _paired_accuracy(ours: DataFrame, theirs: DataFrame) -> tuple[object, ...]:
    if ours.empty:
        return 0, *Difference(note=Reason.NO_PAIRS), "", 0, 0, None
    first, second = ours["mean"].to_numpy(), theirs["mean"].to_numpy()
    runs = ours["size"].sum(), theirs["size"].sum()
    repeated = max(runs) > len(ours)
    found = (paired.paired_means if repeated else paired.mcnemar)(first, second)
    return (
        len(ours),
        *found,
        "paired t" if repeated else "exact McNemar",
        int((first > second).sum()),
        int((first < second).sum()),
        paired.smallest_gain(first - second, min(runs)),
    )


def compare_rates(frames: Frames, turns: DataFrame, pairs: Iterable[Pair]) -> DataFrame:
    """A row for each pair of conditions and each act or behaviour, over their shared items."""
    by_item = frames.shown.loc[turns.index].groupby([turns["condition"], turns["item"]])
    sums = pd.concat({"hits": by_item.sum(), "cases": by_item.count()}, axis=1).astype(float)
    sides = {str(name): side.droplevel(0) for name, side in sums.groupby(level=0)}
    found = []
    for pair in pairs:
        ours, theirs = (sides.get(name, sums.droplevel(0)[:0]) for name in pair)
        items = len(ours.index.intersection(theirs.index))
        aligned = ours.align(theirs, "inner" if items else "outer", axis=0, fill_value=0)
        cells = [(side["hits"].to_numpy().T, side["cases"].to_numpy().T) for side in aligned]
        for at, name in enumerate(frames.codebook.columns):
            gap = paired.ratio_difference(*((hits[at], cases[at]) for hits, cases in cells))
            note = gap.note or ("" if items else Reason.UNPAIRED)
            found.append((*pair, name, items, *gap._replace(note=note)))
    return table(found, ["condition", "baseline", "behaviour", "pairs", *_TESTED])
