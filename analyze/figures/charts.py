"""The kinds of chart. Each takes fractions, and draws them as percentages.

`value` names the column to draw. The data also has `low` and `high`, and may have `series` and
`panel`. Where there is nothing to draw, there is no chart.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from pandas import DataFrame

from ethogram.analyze.figures.canvas import (
    COLOURS,
    GREY,
    MARKERS,
    Plate,
    fitted,
    legend,
    look,
    plate,
)

MOST_ROWS = 60
_SHADES = LinearSegmentedColormap.from_list(
    "shades", ["#FFFFFF", COLOURS[5], COLOURS[0], "#00304D"]
)


def _names(data: DataFrame, column: str) -> list[str]:
    """In the order of the column's categories if it has any, and else as they come."""
    if column not in data:
        return [""]
    names = data[column].drop_duplicates()
    return list(names.sort_values() if names.dtype == "category" else names)


def _split(data: DataFrame, column: str) -> Iterator[tuple[str, DataFrame]]:
    for name in _names(data, column):
        yield name, data[data[column] == name] if column in data else data


def _row_height(labels: list[str]) -> float:
    return 0.32 if any("\n" in label for label in labels) else 0.21


def _label_rows(axes: Axes, labels: list[str]) -> None:
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)


def _finish(figure: Plate, axes: list[Axes], series: list[str]) -> Plate:
    if series != [""] and len(series) <= len(COLOURS) * len(MARKERS):
        legend(figure, axes, series)
    return figure


def _span(data: DataFrame) -> tuple[float, float]:
    """Round limits around the intervals, within the range of a share."""
    low, high = 100 * data["low"].min(), 100 * data["high"].max()
    return 0 if low < 30 else 10 * ((low - 1) // 10), min(100, high * 1.08)


def beside(table: DataFrame, value: str, other: str, names: tuple[str, str]) -> DataFrame:
    """Two series from one table, whose second estimate is in the columns named for `other`."""
    second = {value: table[other], "low": table[f"{other}_low"], "high": table[f"{other}_high"]}
    parts = table.assign(series=names[0]), table.assign(series=names[1], **second)
    return pd.concat(parts, ignore_index=True)


def _first_rows(rows: list[str], axis: str) -> tuple[list[str], str]:
    """As many as are legible, and the axis's label with their count where some are left out."""
    cut = f"\n[1–{MOST_ROWS} / {len(rows)}]" if len(rows) > MOST_ROWS else ""
    return rows[:MOST_ROWS], axis + cut


def forest(data: DataFrame, value: str, axis: str) -> Plate | None:
    """A dot and its interval for each `row`. A `difference` is set against zero."""
    data = data.dropna(subset=[value, "low"])
    if data.empty:
        return None
    rows, axis = _first_rows(_names(data, "row"), axis)
    data = data[data["row"].isin(rows)]
    series, panels = _names(data, "series"), _names(data, "panel")
    labels = [fitted(row, 48 if len(panels) < 3 else 40) for row in rows]
    pitch = max(_row_height(labels), 0.1 + 0.085 * len(series))
    figure, axes = plate(0.75 + pitch * len(rows), len(panels), across=5, sharex=True, sharey=True)
    for ax, (title, panel) in zip(axes, _split(data, "panel"), strict=True):
        for name, dots in _split(panel, "series"):
            at = series.index(name)
            y = np.array([rows.index(row) for row in dots["row"]]) + 0.75 * (
                (at + 0.5) / len(series) - 0.5
            )
            ax.hlines(y, 100 * dots["low"], 100 * dots["high"], look(at)["color"])
            ax.plot(100 * dots[value], y, linestyle="", clip_on=False, gid=str(at), **look(at))
        for stripe in range(1, len(rows), 2):
            ax.axhspan(stripe - 0.5, stripe + 0.5, color="#F4F4F4", linewidth=0, zorder=0)
        if value == "difference":
            ax.axvline(0, color=GREY, linewidth=0.8, zorder=1)
        else:
            ax.set_xlim(*_span(data))
        ax.xaxis.set_major_locator(
            MaxNLocator(8 if len(axes) == 1 else 5 if len(axes) < 4 else 3, steps=[1, 2, 5, 10])
        )
        ax.set_title(fitted(title, 70 // len(axes)))
        ax.grid(axis="x")
        ax.spines["left"].set_visible(False)
        _label_rows(ax, labels)
    if len(axes) == 1:
        axes[0].set_xlabel(axis)
    else:
        figure.supxlabel(axis, x=0.6)
    return _finish(figure, axes, series)


def points(
    data: DataFrame, value: str, x_axis: str, y_axis: str, *, joined: bool = False
) -> Plate | None:
    """Values against `x`, which may have `x_low` and `x_high`. `joined` draws curves."""
    data = data.dropna(subset=[value, "x"])
    if data["x" if joined else "series"].nunique() < 2:
        return None
    series, panels = _names(data, "series"), _names(data, "panel")
    across = 2 if len(panels) in (2, 4) else 3
    figure, axes = plate(3 if len(panels) == 1 else 2.2, len(panels), across, sharey=True)
    for ax, (title, panel) in zip(axes, _split(data, "panel"), strict=True):
        for name, dots in _split(panel, "series"):
            at = series.index(name)
            x, y = dots["x"].to_numpy(float), 100 * dots[value]
            faint = {"colors": look(at)["color"], "alpha": 0.55 if len(series) < 10 else 0.2}
            if joined:  # Side by side, or one interval would hide another.
                x = x + np.ptp(data["x"]) * 0.04 * ((at + 0.5) / len(series) - 0.5)
            ax.vlines(x, 100 * dots["low"], 100 * dots["high"], **faint)
            if "x_low" in dots:
                ax.hlines(y, dots["x_low"], dots["x_high"], **faint)
            ax.plot(x, y, linestyle="-" if joined else "", clip_on=False, gid=str(at), **look(at))
        if joined:
            ax.set_ylim(0, 100)
            if data["x"].nunique() <= 15 // min(len(axes), across):
                ax.set_xticks(data["x"].unique(), [f"{x:g}" for x in data["x"].unique()])
        else:
            ax.set_xlim(left=0)
        ax.set_title(fitted(title, 70 // min(len(axes), across)))
        ax.grid(axis="y")
    for ax in axes[::across]:
        ax.set_ylabel(y_axis)
    for ax in axes[-across:]:
        ax.set_xlabel(x_axis)
    return _finish(figure, axes, series)


def heat_map(data: DataFrame, value: str, scale: str) -> Plate | None:
    """A cell for each `row` and `column`. Those that are `boxed` get a frame."""
    if not data[value].any():
        return None
    rows, columns = _names(data, "row"), _names(data, "column")
    labels = [fitted(row, 30) for row in rows]
    figure, (ax,) = plate(1.35 + max(_row_height(labels), 0.26) * len(rows))
    cells = 100 * data.pivot_table(value, "row", "column").reindex(index=rows, columns=columns)
    top = max(float(cells.max(axis=None)), 10)
    edges = np.arange(len(columns) + 1) - 0.5, np.arange(len(rows) + 1) - 0.5
    mesh = ax.pcolormesh(
        *edges, cells, cmap=_SHADES, vmin=0, vmax=top, edgecolors="#E6E6E6", lw=0.4
    )
    for (y, x), cell in np.ndenumerate(cells.to_numpy()):
        text = "–" if np.isnan(cell) else "<1" if 0 < cell < 1 else f"{cell:.0f}"
        colour = "white" if cell > 0.55 * top else "black" if cell else "#999999"
        ax.text(x, y, text, ha="center", va="center", color=colour, fontsize=7, in_layout=False)
    for row, column in data.loc[data["boxed"], ["row", "column"]].to_numpy():
        corner = columns.index(column) - 0.45, rows.index(row) - 0.45
        ax.add_patch(Rectangle(corner, 0.9, 0.9, fill=False, edgecolor=COLOURS[1], linewidth=1.2))
    names = [fitted(column, 20) for column in columns]
    ax.set_xticks(range(len(names)), names, rotation=40, ha="right", rotation_mode="anchor")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    _label_rows(ax, labels)
    height = figure.get_figheight()
    bar = figure.colorbar(
        mesh, location="top", shrink=0.45, fraction=0.12 / height, pad=0.08 / height, aspect=30
    )
    bar.set_label(scale)
    bar.ax.spines[:].set_visible(False)
    return figure


def stacked_bars(counts: DataFrame, axis: str) -> Plate | None:
    """A bar for each row of counts, with a part for each column."""
    if counts.empty:
        return None
    labels, axis = _first_rows([fitted(row) for row in counts.index], axis)
    counts = counts.iloc[: len(labels)].loc[:, counts.any()]
    figure, (ax,) = plate(0.75 + max(_row_height(labels), 0.28) * len(labels))
    starts = counts.cumsum(axis=1) - counts
    least = counts.sum(axis=1).max() / 25
    for at, name in enumerate(counts):
        bars = ax.barh(
            range(len(labels)), counts[name], 0.7, starts[name], color=COLOURS[at], gid=str(at)
        )
        numbers = [f"{n:,.0f}" if n >= least else "" for n in counts[name]]
        ax.bar_label(bars, numbers, label_type="center", color="white", fontsize=7)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set_xlabel(axis)
    _label_rows(ax, labels)
    return _finish(figure, [ax], list(counts))
