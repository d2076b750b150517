"""The look of every figure, set without pyplot and without changing the user's own settings."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import distribution
from io import BytesIO
from textwrap import wrap

from matplotlib import font_manager, style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from ethogram.analyze.wording import FOLDER

WIDTH = 6.5
"""In inches: the text of a page."""
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
"""Okabe and Ito's palette, without its yellow, which is faint on white."""
MARKERS = ("o", "s", "^", "D", "v", "P")
GREY = "#666666"


class Plate(Figure):
    """A figure that shows itself in a notebook, even where pyplot was never imported."""

    def image(self, kind: str) -> bytes:
        file = BytesIO()
        with styled():
            # Without a date, the same study gives the same bytes.
            self.savefig(
                file, format=kind, metadata={"CreationDate": None} if kind == "pdf" else {}
            )
        # The layout is the slow part of drawing, and needs working out only once.
        self.set_layout_engine("none")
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
    # Importing mpl_font would load pyplot, so only its file is used.
    font = distribution("mpl-font").locate_file("mpl_font/fonts/wqy/wqy-microhei.ttc")
    font_manager.fontManager.addfont(str(font))


def plate(
    height: float, panels: int = 1, across: int = 4, **sharing: bool
) -> tuple[Plate, list[Axes]]:
    """A figure with a grid of panels, where `height` is that of one row of them."""
    rows = -(-panels // across)
    figure = Plate(figsize=(WIDTH, height * rows), layout="constrained")
    FigureCanvasAgg(figure)
    axes = list(figure.subplots(rows, min(panels, across), squeeze=False, **sharing).flat)
    for spare in axes[panels:]:
        spare.remove()
    return figure, axes[:panels]


def look(series: int) -> dict[str, str]:
    """Colour and marker vary together, so that series differ in grey print too."""
    return {"color": COLOURS[series % len(COLOURS)], "marker": MARKERS[series % len(MARKERS)]}


def fitted(name: object, width: int = 42) -> str:
    """A user's name in at most two lines. A long one loses its middle, since names differ at ends.

    >>> fitted("a-very-long-name-of-a-condition-7", 10)
    'a-very-lon\\n…ndition-7'
    """
    text = "".join(char if char.isprintable() else " " for char in str(name))
    wide = sum(ord(char) > 0x2E7F for char in text)
    width = max(round(width * len(text) / max(len(text) + 0.8 * wide, 1)), 2)
    lines = wrap(text, width)
    return "\n".join(lines) if len(lines) <= 2 else f"{text[:width]}\n…{text[1 - width :]}"


def legend(figure: Plate, axes: list[Axes], names: list[str]) -> None:
    """Below the panels, in as many columns as fit. Each series' `gid` is its place in `names`."""
    artists = {a.get_gid(): a for ax in axes for a in [*ax.lines, *ax.patches] if a.get_gid()}
    labels = [fitted(name, 48) for name in names]
    longest = max(len(line.encode("gb18030")) for label in labels for line in label.split("\n"))
    across = max(1, min(len(labels), 104 // (longest + 7)))
    lines = sum(label.count("\n") + 1.4 for label in labels) / across
    figure.set_figheight(figure.get_figheight() + 0.12 * lines + 0.1)
    handles = [artists[str(at)] for at in range(len(names))]
    figure.legend(handles, labels, loc="outside lower center", ncols=across)
