"""Tables as people read them: rounded for the report's page, and set in LaTeX."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import pandas as pd
from pandas import DataFrame
from pandas.api.types import is_numeric_dtype

from ethogram.analyze.questions.answers import Row, rows_of
from ethogram.analyze.wording import Wording

MOST_ROWS = 200
_OWN_NAMES = {"condition", "baseline", "control", "alone", "series", "task", "model", "labeller"}
_FRACTIONS = {"accuracy", "rate", "difference", "low", "high"}
_LATEX = {
    **{char: f"\\{char}" for char in "&%$#_{}"},
    **{char: f"{{{char}}}" for char in "[]*"},  # After a row's end they would be its options.
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "−": "$-$",
}


class Grid(NamedTuple):
    headers: list[str]
    numeric: list[bool]
    rows: list[list[str]]


class RateRow(NamedTuple):
    condition: str
    role: str
    cells: list[Row]


def grid(table: DataFrame, words: Wording) -> Grid:
    numeric = [is_numeric_dtype(table[name]) for name in table]
    columns = [_column(table[name], str(name), words) for name in table]
    headers = [words.texts["column"].get(name, name) for name in table]
    return Grid(headers, numeric, [list(row) for row in zip(*columns, strict=True)])


def _column(cells: "pd.Series[Any]", name: str, words: Wording) -> list[str]:
    write: Callable[[Any], str]
    if not is_numeric_dtype(cells):
        write = str if name in _OWN_NAMES else words.term
    elif name in ("p", "p_adjusted"):
        write = _probability
    elif name in _FRACTIONS or (cells.dropna() % 1).any():
        write = partial(_number, digits=1 if cells.abs().max() > 5 else 3)
    else:
        write = partial(_number, digits=0)
    return ["" if pd.isna(cell) else write(cell) for cell in cells]


def _probability(p: float) -> str:
    return "<0.0001" if p < 0.0001 else f"{p:.4f}"


def _number(value: float, digits: int) -> str:
    return f"{value:z,.{digits}f}".replace("-", "−")


def rate_rows(rates: DataFrame, words: Wording) -> list[RateRow]:
    """`rates` with a row for each condition and role, and the behaviours before their acts."""
    order = {name: at for at, name in enumerate([*words.codebook.behaviours, *words.codebook.acts])}
    grouped: dict[tuple[str, str], list[Row]] = {}
    for row in rows_of(rates[: MOST_ROWS * len(order)]):
        grouped.setdefault((row["condition"], row["role"]), []).append(row)
    return [
        RateRow(*key, sorted(cells, key=lambda cell: order[cell["behaviour"]]))
        for key, cells in grouped.items()
    ]


def latex(table: DataFrame, words: Wording) -> str:
    """A `tabular` in the style of booktabs."""
    headers, numeric, rows = grid(table, words)

    def line(cells: list[str]) -> str:
        plain = (re.sub(r"[\s\x00-\x1f\x7f]+", " ", cell) for cell in cells)
        return " & ".join(cell.translate(str.maketrans(_LATEX)) for cell in plain) + r" \\"

    titles = [header.replace("_", " ") for header in headers]
    layout = "".join("r" if number else "l" for number in numeric)
    head = [f"\\begin{{tabular}}{{{layout}}}", r"\toprule", line(titles), r"\midrule"]
    return "\n".join([*head, *map(line, rows), r"\bottomrule", r"\end{tabular}", ""])
