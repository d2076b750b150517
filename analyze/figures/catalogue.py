"""Which chart shows which table. A table with nothing to show gets no figure."""

from collections.abc import Callable, Iterator, Mapping

import pandas as pd
from pandas import DataFrame

from ethogram.analyze.figures.canvas import Plate, styled
from ethogram.analyze.figures.charts import forest, heat_map, points, stacked_bars
from ethogram.analyze.questions.answers import rows_of
from ethogram.analyze.questions.behaviour import ALL
from ethogram.analyze.questions.corrected import POOLED
from ethogram.analyze.wording import Wording

MOST_ROWS = 60
"""More would not be legible on a page. The table has them all."""
_MOST_ROLES = 20


class _Catalogue:
    """Each public method draws the table that it is named after."""

    def __init__(self, tables: Mapping[str, DataFrame], words: Wording) -> None:
        self._tables, self._words, self._term = tables, words, words.term

    def _forest(self, data: DataFrame, value: str, axis: str) -> Plate | None:
        data = data.dropna(subset=[value, "low"]).rename(columns={value: "value"})
        data = data[data["row"].isin(data["row"].unique()[:MOST_ROWS])]
        if data.empty:
            return None
        return forest(data, self._words(f"axis.{axis}"), signed=value == "difference")

    def _points(
        self, data: DataFrame, value: str, axes: tuple[str, str], joined: bool
    ) -> Plate | None:
        data = data.dropna(subset=[value, "x"]).rename(columns={value: "value"})
        if len(data) < 2:
            return None
        x_axis, y_axis = (self._words(f"axis.{axis}") for axis in axes)
        return points(data, x_axis, y_axis, joined=joined)

    def _pairs(self, table: DataFrame) -> list[str]:
        """The other side is named only where it is not the same for all."""
        if table["baseline"].nunique() == 1:
            return list(table["condition"])
        return [self._words("axis.pair", **row) for row in rows_of(table)]

    def _main(self, table: DataFrame) -> DataFrame:
        """The behaviours, or the acts where the table has none."""
        main = table[table["behaviour"].isin(self._words.codebook.behaviours)]
        return main if len(main) else table

    def accuracy(self, table: DataFrame) -> Plate | None:
        return self._forest(table.assign(row=table["condition"]), "accuracy", "accuracy")

    def accuracy_by_task(self, table: DataFrame) -> Plate | None:
        return self.accuracy(table.assign(panel=table["task"]))

    def comparisons(self, table: DataFrame) -> Plate | None:
        return self._forest(table.assign(row=self._pairs(table)), "difference", "gain")

    def costs(self, table: DataFrame) -> Plate | None:
        spent = "tokens" if table["tokens"].count() > 1 else "calls"
        data = table.assign(x=table[spent], series=table["condition"])
        return self._points(data, "accuracy", (spent, "accuracy"), joined=False)

    def _heat_map(self, table: DataFrame, rows: list[str], boxed: list[bool]) -> Plate | None:
        data = table.assign(row=rows, column=table["behaviour"].map(self._term), boxed=boxed)
        data = data[data["behaviour"].isin(self._words.codebook.acts)].drop_duplicates(
            ["row", "column"]
        )
        if data["rate"].isna().all():
            return None
        scale = self._words("axis.ordered" if any(boxed) else "axis.rate")
        return heat_map(data.rename(columns={"rate": "value"}), scale)

    def rates_by_role(self, table: DataFrame) -> Plate | None:
        turns = table[table["role"] != ALL].groupby("role", sort=False)["n"].max()
        table = table[table["role"].isin(turns[turns > 0].nlargest(_MOST_ROLES).index)]
        prompts = rows_of(self._tables.get("emergence", DataFrame()))
        ordered = {(row["role"], row["behaviour"]) for row in prompts if row["prompt"] == "ordered"}
        boxed = [(row["role"], row["behaviour"]) in ordered for row in rows_of(table)]
        names = [f"{self._term(role)} ({turns[role]:,})" for role in table["role"]]
        return self._heat_map(table, names, boxed)

    def rates(self, table: DataFrame) -> Plate | None:
        table = self._main(table[table["role"] == ALL])
        data = table.assign(row=table["condition"], panel=table["behaviour"].map(self._term))
        return self._forest(data, "rate", "rate") if table["condition"].nunique() > 1 else None

    def behaviour_accuracy(self, table: DataFrame) -> Plate | None:
        table = table[table.duplicated("behaviour", keep=False)].sort_values(
            "shown", ascending=False, kind="stable"
        )
        series = table["shown"].map(
            {1: self._words("axis.shown"), 0: self._words("axis.not_shown")}
        )
        data = table.assign(row=table["behaviour"].map(self._term), series=series)
        return self._forest(data, "accuracy", "accuracy")

    def behaviour_by_condition(self, table: DataFrame) -> Plate | None:
        data = table.assign(
            x=100 * table["rate"],
            x_low=100 * table["rate_low"],
            x_high=100 * table["rate_high"],
            series=table["condition"],
            panel=table["behaviour"].map(self._term),
        )
        return self._points(data, "accuracy", ("rate", "accuracy"), joined=False)

    def associations(self, table: DataFrame) -> Plate | None:
        behaviours = self._words.codebook.behaviours
        order = [name for b, entry in behaviours.items() for name in (b, *entry.acts)]
        place = {name: at for at, name in enumerate(dict.fromkeys([*order, *table["behaviour"]]))}
        table = table.sort_values("behaviour", key=lambda names: names.map(place), kind="stable")
        rows = [
            self._words("axis.whole", behaviour=name) if name in behaviours else self._term(name)
            for name in table["behaviour"]
        ]
        data = table.assign(row=rows, panel=table["estimator"].map(self._term))
        return self._forest(data, "difference", "association")

    speaker_associations = associations

    def ablations(self, table: DataFrame) -> Plate | None:
        rows = [self._words("axis.pair", **row) for row in rows_of(table)]
        data = table.assign(row=rows, panel=table["measure"].map(self._term))
        return self._forest(data, "difference", "difference")

    def temperature(self, table: DataFrame) -> Plate | None:
        data = table.assign(x=table["temperature"], panel=table["measure"].map(self._term))
        return self._points(data, "rate", ("temperature", "percent"), joined=True)

    def changes(self, table: DataFrame) -> Plate | None:
        kinds = ["wrong_to_right", "right_to_wrong", "wrong_to_wrong", "ungraded"]
        counts = table[table["changes"] > 0].set_index("condition")[kinds].fillna(0)[:MOST_ROWS]
        counts = counts.loc[:, counts.any()].rename(columns=self._term)
        return None if counts.empty else stacked_bars(counts, self._words("axis.changes"))

    def adoption(self, table: DataFrame) -> Plate | None:
        data = table.assign(x=table["dissenters"], series=table["measure"].map(self._term))
        if data["x"].nunique() < 2:
            return None
        return self._points(data, "rate", ("dissenters", "adoption"), joined=True)

    def reviews(self, table: DataFrame) -> Plate | None:
        table = table[table["measure"].isin(["accepted_wrong", "rejected_right"])]
        return self.giving_way(table, "percent")

    def debate_wins(self, table: DataFrame) -> Plate | None:
        return self.giving_way(table.assign(measure=table["side"]), "wins")

    def giving_way(self, table: DataFrame, axis: str = "gave_way") -> Plate | None:
        table = table[~table["measure"].isin(["gave_way", "no_answer"])]
        data = table.assign(row=table["condition"], series=table["measure"].map(self._term))
        return self._forest(data, "rate", axis)

    def rates_corrected(self, table: DataFrame) -> Plate | None:
        table = table[table["condition"] == POOLED]
        data = self._beside(table, "rate", "corrected", "uncorrected")
        return self._forest(data.assign(row=data["behaviour"].map(self._term)), "rate", "rate")

    def effects(self, table: DataFrame) -> Plate | None:
        data = self._beside(table, "difference", "effect", "observed")
        return self._forest(data.assign(row=data["condition"]), "difference", "effect")

    def _beside(self, table: DataFrame, value: str, name: str, other: str) -> DataFrame:
        """Two series from one table, whose second estimate is in the columns named for `other`."""
        second = {value: table[other], "low": table[f"{other}_low"], "high": table[f"{other}_high"]}
        parts = (
            table.assign(series=self._term(name)),
            table.assign(series=self._term(other), **second),
        )
        return pd.concat(parts, ignore_index=True)

    def behaviour_effects(self, table: DataFrame) -> Plate | None:
        table = self._main(table)
        data = table.assign(row=table["condition"], panel=table["behaviour"].map(self._term))
        return self._forest(data, "difference", "later")

    def conformity(self, table: DataFrame) -> Plate | None:
        table = table[table["measure"] != "wrong_alone"].sort_values(
            "scripted_peers", kind="stable"
        )
        series = table["measure"].map(self._term)
        if table["alone"].nunique() > 1:
            series = table["alone"] + ": " + series
        panel = [self._words(f"axis.script_{script}") for script in table["script"]]
        data = table.assign(x=table["scripted_peers"], series=series, panel=panel)
        return self._points(data, "rate", ("scripted_peers", "conformity"), joined=True)


def draw_figures(tables: Mapping[str, DataFrame], words: Wording) -> Iterator[tuple[str, Plate]]:
    catalogue = _Catalogue(tables, words)
    for name, table in tables.items():
        draw: Callable[[DataFrame], Plate | None] | None = getattr(catalogue, name, None)
        if draw and len(table):
            with styled():
                figure = draw(table)
            if figure:
                yield name, figure
