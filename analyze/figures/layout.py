"""What the charts share: the order of names, the rows' labels, limits and the legend."""

from collections.abc import Iterator

from matplotlib.axes import Axes
from pandas import DataFrame

from ethogram.analyze.figures.canvas import COLOURS, MARKERS, Plate, legend

MOST_ROWS = 60


def names_in(data: DataFrame, column: str) -> list[str]:
    """In the order of the column's categories if it has any, and else as they come."""
    if column not in data:
        return [""]
    names = data[column].drop_duplicates()
    return list(names.sort_values() if names.dtype == "category" else names)


def split(data: DataFrame, column: str) -> Iterator[tuple[str, DataFrame]]:
    for name in names_in(data, column):
        yield name, data[data[column] == name] if column in data else data


def row_height(labels: list[str]) -> float:
    return 0.32 if any("\n" in label for label in labels) else 0.21


def label_rows(axes: Axes, labels: list[str]) -> None:
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0, pad=6)


def with_legend(figure: Plate, axes: list[Axes], series: list[str]) -> Plate:
    if series != [""] and len(series) <= len(COLOURS) * len(MARKERS):
        legend(figure, axes, series)
    return figure


def share_limits(data: DataFrame) -> tuple[float, float]:
    """Round limits around the intervals, within the range of a share."""
    low, high = 100 * data["low"].min(), 100 * data["high"].max()
    return 0 if low < 30 else 10 * ((low - 1) // 10), min(100, high * 1.08)


def first_rows(rows: list[str], axis: str) -> tuple[list[str], str]:
    """As many as are legible, and the axis's label with their count where some are left out."""
    cut = f"\n[1–{MOST_ROWS} / {len(rows)}]" if len(rows) > MOST_ROWS else ""
    return rows[:MOST_ROWS], axis + cut
