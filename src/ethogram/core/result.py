"""What every step of a study returns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


@dataclass(repr=False)
class Result:
    """`notes` say what was done. `problems` say what is left undone, and how to go on.

    `tables` holds DataFrames and `figures` matplotlib Figures, each by name.
    """

    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    tables: Mapping[str, DataFrame] = field(default_factory=dict)
    figures: Mapping[str, Figure] = field(default_factory=dict)

    def __add__(self, later: Result) -> Result:
        return Result(
            self.notes + later.notes,
            self.problems + later.problems,
            {**self.tables, **later.tables},
            {**self.figures, **later.figures},
        )

    def __repr__(self) -> str:
        return "\n".join(self.notes + self.problems)
