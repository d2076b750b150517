"""The kinds of chart. Each takes fractions, and draws them as percentages.

`value` names the column to draw. The data also has `low` and `high`, and may have `series` and
`panel`. Where there is nothing to draw, there is no chart.
"""

import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from pandas import DataFrame

from ethogram.analyze.figures.canvas import (
    COLOURS,
    GREY,
    Plate,
    fitted,
    look,
    plate,
)
from ethogram.analyze.figures.layout import (
    first_rows,
    label_rows,
    names_in,
    row_height,
    share_limits,
    split,
    with_legend,
)

_SHADES = LinearSegmentedColormap.from_list(
    "shades", ["#FFFFFF", COLOURS[5], COLOURS[0], "#00304D"]
)


def beside(table: DataFrame, value: str, other: str, names: tuple[str, str]) -> DataFrame:
    """Two series from one table, whose second estimate is in the columns named for `other`."""
    second = {value: table[other], "low": table[f"{other}_low"], "high": table[f"{other}_high"]}
    parts = table.assign(series=names[0]), table.assign(series=names[1], **second)
    return pd.concat(parts, ignore_index=True)


def forest(data: DataFrame, value: str, axis: str) -> Plate | None:
    """A dot and its interval for each `row`. A `difference` is set against zero."""
    data = data.dropna(subset=[value, "low"])
    if data.empty:
        return None
    rows, axis = first_rows(names_in(data, "row"), axis)
    data = data[data["row"].isin(rows)]
    series, panels = names_in(data, "series"), names_in(data, "panel")
    labels = [fitted(row, 48 if len(panels) < 3 else 43) for row in rows]
    pitch = max(row_height(labels), 0.1 + 0.085 * len(series))
    figure, axes = plate(0.75 + pitch * len(rows), len(panels), across=5, sharex=True)
    for ax, (title, panel) in zip(axes, split(data, "panel"), strict=True):
        for name, dots in split(panel, "series"):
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
            ax.set_xlim(*share_limits(data))
        ticks = MaxNLocator("auto", steps=[1, 2, 2.5, 5, 10], integer=True, min_n_ticks=3)
        ax.xaxis.set_major_locator(ticks)
        ax.set_title(fitted(title, 70 // len(axes)))
        ax.grid(axis="x")
        ax.spines["left"].set_visible(False)
        label_rows(ax, labels)
    if len(axes) == 1:
        axes[0].set_xlabel(axis)
    else:
        figure.supxlabel(axis, x=0.6)
    return with_legend(figure, axes, series)


def points(
    data: DataFrame, value: str, x_axis: str, y_axis: str, *, joined: bool = False
) -> Plate | None:
    """Values against `x`, which may have `x_low` and `x_high`. `joined` draws curves."""
    data = data.dropna(subset=[value, "x"])
    if data["x" if joined else "series"].nunique() < 2:
        return None
    series, panels = names_in(data, "series"), names_in(data, "panel")
    across = 2 if len(panels) in (2, 4) else 3
    figure, axes = plate(3 if len(panels) == 1 else 2.2, len(panels), across, sharex=joined)
    for ax, (title, panel) in zip(axes, split(data, "panel"), strict=True):
        for name, dots in split(panel, "series"):
            at = series.index(name)
            x, y = dots["x"].to_numpy(float), 100 * dots[value]
            colour, alpha = look(at)["color"], 0.55 if len(series) < 10 else 0.2
            if joined:  # Side by side, or one interval would hide another.
                x = x + np.ptp(data["x"]) * 0.04 * ((at + 0.5) / len(series) - 0.5)
            ax.vlines(x, 100 * dots["low"], 100 * dots["high"], colour, alpha=alpha)
            if "x_low" in dots:
                ax.hlines(y, dots["x_low"], dots["x_high"], colour, alpha=alpha)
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
    return with_legend(figure, axes, series)


def heat_map(data: DataFrame, value: str, scale: str) -> Plate | None:
    """A cell for each `row` and `column`. Those that are `boxed` get a frame."""
    if not data[value].any():
        return None
    rows, columns = names_in(data, "row"), names_in(data, "column")
    labels = [fitted(row, 36) for row in rows]
    figure, (ax,) = plate(1.35 + max(row_height(labels), 0.26) * len(rows))
    cells = 100 * data.pivot_table(value, "row", "column").reindex(index=rows, columns=columns)
    top = max(100 * data[value].max(), 10)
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
    label_rows(ax, labels)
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
    labels, axis = first_rows([fitted(row) for row in counts.index], axis)
    counts = counts.iloc[: len(labels)].loc[:, counts.any()]
    figure, (ax,) = plate(0.75 + max(row_height(labels), 0.28) * len(labels))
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
    label_rows(ax, labels)
    return with_legend(figure, [ax], list(counts.columns))
