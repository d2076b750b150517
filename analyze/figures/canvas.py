"""The look of every figure, set without pyplot and without changing the user's own settings."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from textwrap import wrap
from typing import Any
from unicodedata import category

from matplotlib import font_manager, style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from ethogram.analyze.fonts import CHINESE_FONT, is_wide
from ethogram.analyze.wording import FOLDER

WIDTH = 6.5
"""In inches: the text of a page."""
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
"""Okabe and Ito's palette, without its yellow, which is faint on white."""
MARKERS = ("o", "s", "^", "D", "v", "<")
GREY = "#666666"


class Plate(Figure):
    """A figure that shows itself in a notebook, even where pyplot was never imported."""

    def image(self, kind: str) -> bytes:
        file = BytesIO()
        with styled():
            # The layout is the slow part of drawing, and needs working out only once.
            if layout := self.get_layout_engine():
                layout.execute(self)
                self.set_layout_engine(None)
            # Without a date, the same study gives the same bytes.
            undated = {"CreationDate": None} if kind == "pdf" else {}
            self.savefig(file, format=kind, metadata=undated)
        return file.getvalue()

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return self.image("png"), {"width": round(self.get_figwidth() * 110)}


@contextmanager
def styled() -> Iterator[None]:
    _add_chinese_font()
    with style.context(["default", FOLDER / "figures.mplstyle"]), warnings.catch_warnings():
        # A name in a third script is drawn as boxes, and is whole in the figure's table.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


@cache
def _add_chinese_font() -> None:
    font_manager.fontManager.addfont(CHINESE_FONT)


def plate(
    height: float, panels: int = 1, across: int = 4, *, sharex: bool = False
) -> tuple[Plate, list[Axes]]:
    """A figure with a grid of panels, where `height` is that of one row of them."""
    rows = -(-panels // across)
    figure = Plate(figsize=(WIDTH, height * rows), layout="constrained")
    FigureCanvasAgg(figure)
    axes = list(
        figure.subplots(rows, min(panels, across), sharex=sharex, sharey=True, squeeze=False).flat
    )
    for spare in axes[panels:]:
        spare.remove()
    return figure, axes[:panels]


def look(series: int) -> dict[str, Any]:
    """Colour and marker vary together, so that series differ in grey print too."""
    return {"color": COLOURS[series % len(COLOURS)], "marker": MARKERS[series % len(MARKERS)]}


def fitted(name: object, width: int = 42) -> str:
    """A label in two lines at most, or in its own lines. What must be cut goes from the middle.

    >>> fitted("a-very-long-name-of-a-condition-7", 10)
    'a-very-lon\\ng-na…ion-7'
    """
    text = "".join(" " if category(c).startswith("C") and c != "\n" else c for c in str(name))
    wide = sum(map(is_wide, text))
    width = max(round(width * len(text) / max(len(text) + 0.8 * wide, 1)), 4)
    lines = text.split("\n") if "\n" in text else wrap(text, width, break_on_hyphens=False)
    if len(lines) > 2:
        lines = [text[:width].replace("\n", " "), text[width:].replace("\n", " ")]
    head, tail = (width - 1) // 2, width // 2
    return "\n".join(f"{s[:head]}…{s[-tail:]}" if len(s) > width else s for s in lines)


def legend(figure: Plate, axes: list[Axes], names: list[str]) -> None:
    """Below the panels, in as many columns as fit. Each series' `gid` is its place in `names`."""
    artists = {a.get_gid(): a for ax in axes for a in [*ax.lines, *ax.patches] if a.get_gid()}
    labels = [fitted(name, 48) for name in names]
    longest = max(
        len(line) + sum(map(is_wide, line)) for label in labels for line in label.split("\n")
    )
    across = max(1, min(len(labels), 104 // (longest + 7)))
    lines = sum(label.count("\n") + 1.4 for label in labels) / across
    figure.set_figheight(figure.get_figheight() + 0.12 * lines + 0.1)
    handles = [artists[str(at)] for at in range(len(names))]
    figure.legend(handles, labels, loc="outside lower center", ncols=across)
