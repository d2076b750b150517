"""Tables as people read them: rounded for the report's page, and set in LaTeX."""

import re
from typing import NamedTuple

import pandas as pd
from pandas import DataFrame

from ethogram.analyze.questions.answers import Row, rows_of
from ethogram.analyze.wording import Wording

MOST_ROWS = 200
_OWN_NAMES = {"condition", "baseline", "control", "alone", "series", "task", "model", "labeller"}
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
    numeric = [pd.api.types.is_numeric_dtype(table[name]) for name in table]
    columns = [_column(table[name], str(name), words) for name in table]
    headers = [words.texts["column"].get(name, name) for name in table]
    return Grid(headers, numeric, [list(row) for row in zip(*columns, strict=True)])


def _column(cells: "pd.Series[float]", name: str, words: Wording) -> list[str]:
    def text(cell: float) -> str:
        if not pd.api.types.is_numeric_dtype(cells):
            return str(cell) if name in _OWN_NAMES else words.term(cell)
        if name in ("p", "p_adjusted"):
            return "<0.0001" if cell < 0.0001 else f"{cell:.4f}"
        return f"{cell:z,.{digits}f}".replace("-", "−")

    digits = 3
    if pd.api.types.is_integer_dtype(cells):
        digits = 0
    elif pd.api.types.is_float_dtype(cells) and cells.abs().max() > 5:
        digits = 0 if (cells.dropna() % 1 == 0).all() else 1
    return ["" if pd.isna(cell) else text(cell) for cell in cells]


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

    layout = "".join("r" if number else "l" for number in numeric)
    head = [f"\\begin{{tabular}}{{{layout}}}", r"\toprule", line(headers), r"\midrule"]
    return "\n".join([*head, *map(line, rows), r"\bottomrule", r"\end{tabular}", ""])
