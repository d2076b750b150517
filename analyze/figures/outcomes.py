"""Figures of answers: how often they are right, what changes them, and what they cost."""

from pandas import DataFrame

from ethogram.analyze.figures.canvas import Plate, fitted
from ethogram.analyze.figures.charts import beside, forest, points, stacked_bars
from ethogram.analyze.questions.answers import rows_of
from ethogram.analyze.wording import Wording

_CHANGES = ["wrong_to_right", "right_to_wrong", "wrong_to_wrong", "ungraded"]


def accuracy(table: DataFrame, words: Wording) -> Plate | None:
    return forest(table.assign(row=table["condition"]), "accuracy", words("axis.accuracy"))


def accuracy_by_task(table: DataFrame, words: Wording) -> Plate | None:
    return accuracy(table.assign(panel=table["task"]), words)


def _pairs(table: DataFrame, words: Wording) -> list[str]:
    """Each on one line if all are short, and else with a line for each side."""
    pairs = [words("axis.pair", **row) for row in rows_of(table)]
    return [pair.replace("\n", " ") for pair in pairs] if max(map(len, pairs)) <= 40 else pairs


def comparisons(table: DataFrame, words: Wording) -> Plate | None:
    if table["baseline"].nunique() > 1:
        return forest(table.assign(row=_pairs(table, words)), "difference", words("axis.gain"))
    axis = words("axis.gain_over", baseline=fitted(table["baseline"].iloc[0]))
    return forest(table.assign(row=table["condition"]), "difference", axis)


def costs(table: DataFrame, words: Wording) -> Plate | None:
    spent = "tokens" if table["tokens"].count() > 1 else "calls"
    data = table.assign(x=table[spent], series=table["condition"])
    return points(data, "accuracy", words(f"axis.{spent}"), words("axis.accuracy"))


def ablations(table: DataFrame, words: Wording) -> Plate | None:
    data = table.assign(row=_pairs(table, words), panel=table["measure"].map(words.term))
    return forest(data, "difference", words("axis.difference"))


def temperature(table: DataFrame, words: Wording) -> Plate | None:
    data = table.assign(x=table["temperature"], panel=table["measure"].map(words.term))
    return points(data, "rate", words("axis.temperature"), words("axis.percent"), joined=True)


def effects(table: DataFrame, words: Wording) -> Plate | None:
    data = beside(table, "difference", "observed", (words.term("effect"), words.term("observed")))
    return forest(data.assign(row=data["condition"]), "difference", words("axis.effect"))


def changes(table: DataFrame, words: Wording) -> Plate | None:
    counts = table[table["changes"] > 0].set_index("condition")[_CHANGES].fillna(0)
    return stacked_bars(counts.rename(columns=words.term), words("axis.changes"))


def adoption(table: DataFrame, words: Wording) -> Plate | None:
    data = table.assign(x=table["dissenters"], series=table["measure"].map(words.term))
    return points(data, "rate", words("axis.dissenters"), words("axis.adoption"), joined=True)


def _by_condition(table: DataFrame, series: str, words: Wording, axis: str) -> Plate | None:
    data = table.assign(row=table["condition"], series=table[series].map(words.term))
    return forest(data, "rate", words(axis))


def reviews(table: DataFrame, words: Wording) -> Plate | None:
    errors = table[table["measure"].isin(["accepted_wrong", "rejected_right"])]
    return _by_condition(errors, "measure", words, "axis.percent")


def debate_wins(table: DataFrame, words: Wording) -> Plate | None:
    return _by_condition(table, "side", words, "axis.wins")


def giving_way(table: DataFrame, words: Wording) -> Plate | None:
    strata = table[table["measure"].isin(["gave_way_when_right", "gave_way_when_wrong"])]
    return _by_condition(strata, "measure", words, "axis.gave_way")


def conformity(table: DataFrame, words: Wording) -> Plate | None:
    table = table[table["measure"] != "wrong_alone"].sort_values("scripted_peers", kind="stable")
    series = table["measure"].map(words.term)
    data = table.assign(
        x=table["scripted_peers"],
        series=table["alone"] + ": " + series if table["alone"].nunique() > 1 else series,
        panel=[words(f"axis.script_{script}") for script in table["script"]],
    )
    return points(data, "rate", words("axis.scripted_peers"), words("axis.conformity"), joined=True)
