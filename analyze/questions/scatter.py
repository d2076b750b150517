"""Behaviour against accuracy: between transcripts, and across conditions."""

import pandas as pd
from pandas import DataFrame
from scipy import stats

from ethogram.analyze.estimators.estimates import Difference, Reason
from ethogram.analyze.frames.frames import Frames, any_turn
from ethogram.analyze.questions.accuracy import accuracy_table
from ethogram.analyze.questions.answers import Answer, direction, left_out, rows_of, say
from ethogram.analyze.questions.tallies import holm, rates, table

MIN_CONDITIONS = 4
"""Fisher's interval for a correlation needs this many."""
_SCORE = ["n", "correct", "accuracy", "low", "high"]


def answer(frames: Frames) -> Answer:
    runs = frames.graded[frames.graded["observed"]]
    if not frames.labelled or runs["correct"].nunique() < 2:
        return Answer()
    turns = frames.turns[frames.turns["run"].isin(runs.index)]
    shown = frames.shown[list(frames.codebook.behaviours or frames.codebook.acts)]
    found = Answer({"behaviour_accuracy": _with_and_without(runs, any_turn(shown, turns["run"]))})
    if runs["condition"].nunique() > 1:
        by_condition = rates(turns, shown, ["condition"], "behaviour").dropna(subset="rate")
        scores = accuracy_table(runs, ["condition"])[["condition", *_SCORE]]
        points = by_condition.rename(columns={"n": "turns", "low": "rate_low", "high": "rate_high"})
        found += _correlations(points.merge(scores, on="condition"))
    return found


def _with_and_without(runs: DataFrame, shown: DataFrame) -> DataFrame:
    parts = [
        accuracy_table(runs.assign(behaviour=name, shown=shown[name]), ["behaviour", "shown"])
        for name in shown.columns
    ]
    found = pd.concat(parts, ignore_index=True)
    return found[["behaviour", "shown", *_SCORE]].astype({"shown": int})


def _correlations(points: DataFrame) -> Answer:
    rows = (
        (name, len(group), *_correlation(group))
        for name, group in points.groupby("behaviour", sort=False)
    )
    found = holm(table(rows, ["behaviour", "conditions", *Difference._fields]), "correlations")
    parts = [
        say("correlation.unclear" if direction(row) == "unclear" else "correlation.clear", row)
        for row in rows_of(found.dropna(subset="p"))
    ]
    if not parts:
        return left_out("no_correlation", behaviour_by_condition=points)
    return Answer(
        {
            "behaviour_by_condition": points,
            "correlations": found.rename(columns={"difference": "r"}),
        },
        findings=[say("correlation.finding", n=found["conditions"].max(), details=parts)],
    )


def _correlation(points: DataFrame) -> Difference:
    if len(points) < MIN_CONDITIONS:
        return Difference(note=Reason.FEW_CONDITIONS)
    if points["rate"].nunique() == 1:
        return Difference(note=Reason.SAME_BEHAVIOUR)
    if points["accuracy"].nunique() == 1:
        return Difference(note=Reason.SAME_OUTCOME)
    found = stats.pearsonr(points["rate"], points["accuracy"])
    low, high = found.confidence_interval()
    return Difference(found.statistic, low, high, found.pvalue)
