"""Accuracy, behaviour and the variety of answers, by temperature."""

from collections.abc import Iterator, Sequence

import pandas as pd
from pandas import DataFrame

from ethogram.analyze.estimators.estimates import Rate
from ethogram.analyze.frames.frames import Frames
from ethogram.analyze.questions.accuracy import accuracy_table
from ethogram.analyze.questions.answers import Answer, left_out, listed, rows_of, say, share
from ethogram.analyze.questions.repeats import agreement
from ethogram.analyze.questions.tallies import rates, table
from ethogram.core.records import Condition


def answer(frames: Frames) -> Answer:
    points = table(_sweeps(frames.designed), ["series", "temperature", "condition"])
    runs = frames.runs[~frames.runs["failed"] & frames.runs["condition"].isin(points["condition"])]
    if runs.empty:
        return left_out("no_temperatures")
    scores = accuracy_table(runs, ["condition"]).assign(measure="accuracy")
    turns = frames.turns[frames.turns["condition"].isin(points["condition"])]
    parts = [
        scores.rename(columns={"correct": "count", "accuracy": "rate"}),
        _variety(runs),
        rates(turns, frames.shown[list(frames.codebook.behaviours)], ["condition"], "measure"),
    ]
    columns = ["condition", "measure", "count", "n", *Rate._fields]
    found = points.merge(pd.concat([part[columns] for part in parts]).query("n > 0"))
    findings = listed(
        say(
            "temperature.variety",
            series=name,
            parts=[say("temperature.at", row, share=share(row)) for row in rows_of(rows)],
        )
        for name, rows in found[found["measure"] == "variety"].groupby("series", sort=False)
    )
    if not findings:
        return left_out("no_variety", temperature=found)
    return Answer({"temperature": found}, findings=findings)


def _sweeps(conditions: Sequence[Condition]) -> Iterator[tuple[str, float, str]]:
    """Series, temperature and condition, for conditions that differ in one temperature alone."""
    series: dict[tuple[str, frozenset[object]], dict[float, str]] = {}
    for condition in conditions:
        for seat, temperature, rest in _dials(condition):
            series.setdefault((seat, rest), {}).setdefault(temperature, condition.name)
    named: set[str] = set()
    for (seat, _), points in series.items():
        if len(points) > 1:
            first, *others = (name.split(" ") for name in points.values())
            name = " ".join(word for word in first if all(word in other for other in others))
            name = " ".join(first) if not name or name in named else name
            name += f" ({seat})" if seat else ""
            named.add(name)
            yield from ((name, value, points[value]) for value in sorted(points))


def _dials(condition: Condition) -> Iterator[tuple[str, float, frozenset[object]]]:
    """Each temperature that could have been varied, everyone's or one seat's, and all else."""
    factors = dict(condition.factors)
    seats = [key.removeprefix("model.") for key in factors if key.startswith("model.")]
    if "temperature" in factors:
        common = factors.pop("temperature")
        yield "", float(common), frozenset(factors.items())
        factors |= {f"temperature.{seat}": common for seat in seats if len(seats) > 1}
    for key, value in factors.items():
        if key.startswith("temperature."):
            yield (
                key.removeprefix("temperature."),
                float(value),
                frozenset(factors.items() - {(key, value)}),
            )


def _variety(runs: DataFrame) -> DataFrame:
    """How often two repeats of an item end on different answers."""
    rows = ((name, *agreement(group, "answer")) for name, group in runs.groupby("condition"))
    alike = table(rows, ["condition", "count", "n", *Rate._fields])
    return alike.assign(
        measure="variety",
        count=alike["n"] - alike["count"],
        rate=1 - alike["rate"],
        low=1 - alike["high"],
        high=1 - alike["low"],
    )
