"""Which behaviours go with success? A raw association never stands alone."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas import DataFrame

from ethogram.analyze.estimators import slopes
from ethogram.analyze.estimators.estimates import Difference
from ethogram.analyze.frames.frames import Frames, any_turn
from ethogram.analyze.questions.answers import (
    Answer,
    Row,
    Sentence,
    clear,
    contrast,
    left_out,
    rows_of,
    say,
)
from ethogram.analyze.questions.tallies import holm, table

_COUNTS = "n_with n_without success_with success_without varying_items"
_ADJUSTED = ("adjusted", "early")


class Units(NamedTuple):
    """Runs or speakers, with what each showed."""

    outcomes: DataFrame
    """`item`, `condition` and `correct`, and `began`: whether the first answer was right."""
    shown: DataFrame
    early: DataFrame
    """What was shown before the first answer. It has no columns where that does not apply."""


def answer(frames: Frames) -> Answer:
    units = run_units(frames, frames.shown)
    if not frames.labelled or units.outcomes.empty:
        none = association_table(frames, units._replace(shown=units.shown[[]]))
        return left_out("no_associations", associations=none)
    found = association_table(frames, units)
    if units.outcomes["correct"].nunique() == 1:
        return left_out("same_outcome", associations=found)
    main = found[found["behaviour"].isin(frames.codebook.behaviours)]
    findings = [_finding(rows) for rows in by_behaviour(main)]
    if not findings:
        return left_out("same_behaviour", associations=found)
    caveat = [say("association.caveat")]
    return Answer({"associations": found}, [_summary(main)], findings + caveat)


def run_units(frames: Frames, shown: DataFrame) -> Units:
    """The graded runs in which nothing was edited or scripted."""
    runs = frames.graded[frames.graded["observed"]]
    turns = frames.observed(frames.turns)
    first = turns[turns["answers"]].drop_duplicates("run").set_index("run")
    before = turns[turns["turn"] < turns["run"].map(first["turn"])]
    early = any_turn(shown, before["run"]).reindex(first.index, fill_value=0)
    return Units(
        runs[["item", "condition", "correct"]].assign(began=first["right"].reindex(runs.index)),
        any_turn(shown, turns["run"]).reindex(runs.index),
        early.reindex(runs.index),
    )


def association_table(frames: Frames, units: Units) -> DataFrame:
    outcomes, shown, early = units
    began = outcomes["began"]
    views = {
        "raw": shown,
        "adjusted": shown,
        "began_wrong": shown[began == 0],
        "began_right": shown[began == 1],
        "early": early,
    }
    rows = (
        (name, estimator, *_estimate(outcomes, view[name].dropna(), estimator in _ADJUSTED))
        for name in shown
        for estimator, view in views.items()
        if name in view
    )
    found = table(rows, ["behaviour", "estimator", "n", *Difference._fields, *_COUNTS.split()])
    family = [f"{frames.family(row['behaviour'])}, {row['estimator']}" for row in rows_of(found)]
    return holm(found, pd.Series(family, dtype=str))


def _estimate(outcomes: DataFrame, shown: "pd.Series[float]", adjusted: bool) -> tuple[object, ...]:
    units = outcomes.loc[shown.index]
    success, x, items = units["correct"].to_numpy(), shown.to_numpy(float), units["item"].to_numpy()
    if adjusted:
        conditions = units["condition"].cat.codes.to_numpy(np.int64)
        found = slopes.adjusted_slope(success, x, items, conditions)
    else:
        found = slopes.raw_slope(success, x, items)
    sides = success[x > 0.5], success[x <= 0.5]
    means = (side.mean() if len(side) else None for side in sides)
    varying = slopes.varying_items(x, items) if adjusted else None
    return len(x), *found, *map(len, sides), *means, varying


def by_behaviour(found: DataFrame) -> Iterator[dict[str, Row]]:
    """For each behaviour whose raw estimate could be tested, its rows by estimator."""
    for _, rows in found.groupby("behaviour", sort=False):
        by_estimator = {row["estimator"]: row for row in rows_of(rows)}
        if pd.notna(by_estimator["raw"]["p"]):
            yield by_estimator


def _finding(rows: Mapping[str, Row]) -> Sentence:
    """An adjusted estimate that is missing is said to be, so that the raw one is not alone."""
    parts = [
        say(
            f"association.{estimator if pd.notna(row['p']) else 'no_adjusted'}",
            row,
            contrast=contrast(row),
        )
        for estimator, row in rows.items()
        if estimator == "adjusted" or pd.notna(row["p"])
    ]
    return say("association.finding", rows["raw"], details=parts)


def _summary(main: DataFrame) -> Sentence:
    adjusted = main[main["estimator"] == "adjusted"]
    if adjusted["p"].isna().all():
        return say("association.unadjusted")
    parts = [
        say("association.part", row, contrast=contrast(row)) for row in rows_of(clear(adjusted))
    ]
    if parts:
        return say("association.clear", parts=parts)
    nearest = rows_of(adjusted.sort_values("p", kind="stable"))[0]
    return say("association.unclear", nearest, contrast=contrast(nearest))
