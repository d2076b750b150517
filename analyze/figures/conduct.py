"""Figures of behaviour: who shows it, and how it goes with success."""

import pandas as pd
from pandas import DataFrame

from ethogram.analyze.figures.canvas import Plate
from ethogram.analyze.figures.charts import beside, forest, heat_map, points
from ethogram.analyze.questions.behaviour import ALL
from ethogram.analyze.questions.corrected import POOLED
from ethogram.analyze.wording import Wording

_MOST_ROLES = 20


def _by_condition(table: DataFrame, words: Wording) -> DataFrame:
    """A row for each condition, and a panel for each behaviour."""
    main = table[table["behaviour"].isin(words.codebook.behaviours)]
    return main.assign(row=main["condition"], panel=main["behaviour"].map(words.term))


def rates(table: DataFrame, words: Wording) -> Plate | None:
    data = _by_condition(table[table["role"] == ALL], words)
    if data["condition"].nunique() < 2 or not data["count"].any():
        return None
    return forest(data, "rate", words("axis.rate"))


def behaviour_effects(table: DataFrame, words: Wording) -> Plate | None:
    return forest(_by_condition(table, words), "difference", words("axis.later"))


def _by_role(table: DataFrame, words: Wording) -> DataFrame:
    turns = table[table["role"] != ALL].groupby("role", sort=False)["n"].max()
    table = table[table["role"].isin(turns[turns > 0].nlargest(_MOST_ROLES).index)]
    return table.assign(row=[f"{words.term(role)} ({turns[role]:,})" for role in table["role"]])


def behaviour_by_role(table: DataFrame, words: Wording) -> Plate | None:
    data = _by_role(table, words)
    if data["role"].nunique() < 2 or not data["count"].any():
        return None
    return forest(data.assign(panel=data["behaviour"].map(words.term)), "rate", words("axis.rate"))


def rates_by_role(table: DataFrame, words: Wording) -> Plate | None:
    table = _by_role(table[table["behaviour"].isin(words.codebook.acts)], words)
    data = table.assign(column=table["behaviour"].map(words.term), boxed=table["ordered"] > 0)
    return heat_map(data, "rate", words("axis.ordered" if data["boxed"].any() else "axis.rate"))


def rates_corrected(table: DataFrame, words: Wording) -> Plate | None:
    names = words.term("corrected"), words.term("uncorrected")
    data = beside(table[table["condition"] == POOLED], "rate", "uncorrected", names)
    return forest(data.assign(row=data["behaviour"].map(words.term)), "rate", words("axis.rate"))


def behaviour_accuracy(table: DataFrame, words: Wording) -> Plate | None:
    varying = table[table.duplicated("behaviour", keep=False)]
    varying = varying.sort_values("shown", ascending=False, kind="stable")
    data = varying.assign(
        row=varying["behaviour"].map(words.term),
        series=varying["shown"].map({1: words("axis.shown"), 0: words("axis.not_shown")}),
    )
    return forest(data, "accuracy", words("axis.accuracy"))


def behaviour_by_condition(table: DataFrame, words: Wording) -> Plate | None:
    table = table[table.groupby("behaviour")["count"].transform("any")]
    data = table.assign(
        x=100 * table["rate"],
        x_low=100 * table["rate_low"],
        x_high=100 * table["rate_high"],
        series=table["condition"],
        panel=table["behaviour"].map(words.term),
    )
    return points(data, "accuracy", words("axis.rate"), words("axis.accuracy"))


def associations(table: DataFrame, words: Wording) -> Plate | None:
    """Each behaviour with its acts under it, and a panel for each estimator."""
    behaviours = words.codebook.behaviours
    order = [name for whole, entry in behaviours.items() for name in (whole, *entry.acts)]
    labels = {
        name: words("axis.whole", behaviour=name) if name in behaviours else words.term(name)
        for name in [*order, *table["behaviour"]]
    }
    panels = table["estimator"].map(words.term)
    data = table.assign(
        row=pd.Categorical(table["behaviour"].map(labels), list(dict.fromkeys(labels.values()))),
        panel=pd.Categorical(panels, panels.unique()),
    )
    return forest(data, "difference", words("axis.association"))
