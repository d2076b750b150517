"""The frames that every question reads."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd
from pandas import DataFrame, Series

from ethogram.core.codebook import Codebook
from ethogram.core.records import Condition, Labeller

Pair = tuple[str, str]
"""A condition, and the one that it is compared with."""


@dataclass(frozen=True)
class Frames:
    """Yes, no and unknown are 1, 0 and NaN. `item` is a code for a task and an id together.

    `turns`, `moves`, `reviews` and `debates` also carry their run's `condition` and `item`.
    """

    conditions: list[Condition]
    codebook: Codebook
    labellers: list[Labeller]
    runs: DataFrame
    """A `RunRow` each, and `chance`: that of being drawn for people to label, where it was."""
    turns: DataFrame
    shown: DataFrame
    """The final labels of `turns`, with a column for each act and each behaviour."""
    reference: DataFrame
    """People's labels in the same shape, for only the turns that have any."""
    moves: DataFrame
    reviews: DataFrame
    debates: DataFrame

    @property
    def pairs(self) -> list[Pair]:
        return [(c.name, other) for c in self.conditions for other in c.against]

    @property
    def staged(self) -> set[str]:
        """The conditions in which something is edited or scripted."""
        return {c.name for c in self.conditions if c.origin or "script" in c.factors}

    @property
    def designed(self) -> list[Condition]:
        """The conditions whose factors are known, and in which nothing is edited or scripted."""
        return [c for c in self.conditions if c.factors and c.name not in self.staged]

    @cached_property
    def labelled(self) -> bool:
        return bool(self.turns["labeller"].notna().any())

    @cached_property
    def graded(self) -> DataFrame:
        return self.runs[self.runs["correct"].notna()]

    @cached_property
    def pool(self) -> DataFrame:
        """The turns to pool across conditions, in which those that forks share count once."""
        return self.turns[~self.turns["shared"]]

    def observed(self, rows: DataFrame) -> DataFrame:
        """The rows of runs in which nothing was edited or scripted."""
        return rows[self.runs["observed"].to_numpy()[rows["run"]]]

    def finished(self, rows: DataFrame) -> DataFrame:
        """The rows of runs that did not fail."""
        return rows[~self.runs["failed"].to_numpy()[rows["run"]]]

    def family(self, name: str) -> str:
        """Behaviours are made of acts, so the two are tested as separate families."""
        return "behaviours" if name in self.codebook.behaviours else "acts"


def any_turn(shown: DataFrame, groups: "Series[int]") -> DataFrame:
    """For each group of turns: 1 if one shows it, 0 if all are known not to, and else NaN."""
    turns = shown.loc[groups.index].fillna(0.5)
    highest = turns.groupby(groups).max()
    return pd.DataFrame(highest.mask(highest == 0.5))
