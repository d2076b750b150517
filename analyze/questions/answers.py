"""What a question returns. Sentences are keys into `data/report/`, with the values to fill in."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd
from pandas import DataFrame

from ethogram.analyze.estimators.estimates import ALPHA

Row = Mapping[Any, Any]
"""One row of a table, by column."""
MOST_LISTED = 6


class Sentence(NamedTuple):
    key: str
    values: Row

    @property
    def details(self) -> list["Sentence"]:
        """Sentences to list under this one."""
        return list(self.values.get("details", ()))


@dataclass
class Answer:
    tables: dict[str, DataFrame] = field(default_factory=dict)
    headline: list[Sentence] = field(default_factory=list)
    """The findings that also open the report."""
    findings: list[Sentence] = field(default_factory=list)
    gaps: list[Sentence] = field(default_factory=list)
    """Why the study cannot answer the question, or a part of it."""
    alerts: list[Sentence] = field(default_factory=list)
    """Gaps so large that the report opens with them."""

    def __add__(self, more: "Answer") -> "Answer":
        return Answer(
            self.tables | more.tables,
            self.headline + more.headline,
            self.findings + more.findings,
            self.gaps + more.gaps,
            self.alerts + more.alerts,
        )


def say(key: str, row: Row | None = None, /, **values: object) -> Sentence:
    return Sentence(key, {**(row or {}), **values})


def left_out(key: str, /, **tables: DataFrame) -> Answer:
    return Answer(tables, gaps=[say(f"gap.{key}")])


def blocked(key: str, /, **tables: DataFrame) -> Answer:
    return Answer(tables, alerts=[say(f"gap.{key}")])


def rows_of(table: DataFrame) -> list[Row]:
    return list(table.to_dict("records"))


def share(row: Row) -> Sentence:
    """A row's `rate`, with its count and interval."""
    if pd.isna(row["rate"]):
        return say("number.none")
    return say("number.bare_share" if pd.isna(row["low"]) else "number.share", row)


def direction(row: Row) -> str:
    """`higher` or `lower` if the adjusted test says so, else `unclear`; `untested` without one."""
    if pd.isna(row["p_adjusted"]):
        return "untested"
    if row["p_adjusted"] >= ALPHA:
        return "unclear"
    return "higher" if row["difference"] > 0 else "lower"


def contrast(row: Row) -> Sentence:
    """A row's `difference`: which way it goes, by how much, and how surely."""
    if pd.isna(row["difference"]):
        return say("contrast.none", row)
    return say(f"contrast.{direction(row)}", row)


def clear(table: DataFrame) -> DataFrame:
    """The rows with a clear difference, the largest first."""
    found = table[table["p_adjusted"] < ALPHA]
    return found.sort_values("difference", key=abs, ascending=False, kind="stable")


def listed(sentences: Iterable[Sentence]) -> list[Sentence]:
    """As many as a reader takes in, and then a pointer to the table."""
    every = list(sentences)
    if len(every) <= MOST_LISTED + 1:
        return every
    return [*every[:MOST_LISTED], say("number.more", n=len(every) - MOST_LISTED)]
