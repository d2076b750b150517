"""One self-contained HTML page."""

import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ethogram.analyze.fonts import web_font
from ethogram.analyze.questions.answers import Answer, Sentence, share
from ethogram.analyze.report import cells
from ethogram.analyze.report.browser import Shelf, as_json
from ethogram.analyze.wording import FOLDER, Wording
from ethogram.core.records import storable


@dataclass(frozen=True)
class Report:
    title: str
    notice: str | None
    size: Sentence
    answers: Mapping[str, Answer]
    """By section. `trust` closes the report."""
    methods: Sequence[Sentence]
    images: Mapping[str, bytes]
    """Each figure as a PNG, by its table's name."""
    shelf: Shelf

    @property
    def opening(self) -> list[Sentence]:
        return [
            sentence
            for answer in self.answers.values()
            for sentence in answer.headline + answer.alerts
        ]


def _asides(text: str) -> Markup:
    """Sets the counts and intervals in brackets back, so that the sentence can be read first."""
    parts = re.split(r"([(（][^()（）]*\d[^()（）]*[)）])", text)
    aside = Markup('<span class="aside">{}</span>')
    return Markup().join(aside.format(part) if at % 2 else part for at, part in enumerate(parts))


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "asides": _asides,
        "base64": lambda data: Markup(b64encode(data).decode()),
        "grid": cells.grid,
        "rate_rows": cells.rate_rows,
        "share": share,
    }
    return templates


def _vocabulary(words: Wording) -> str:
    """What the transcript browser needs to know of the language and the codebook."""
    book = words.codebook
    return as_json(
        {
            "words": words.texts["browser"],
            "terms": {name: words.term(name) for name in [*words.texts["term"], *book.columns]},
            "acts": list(book.acts),
            "behaviours": {name: behaviour.acts for name, behaviour in book.behaviours.items()},
        }
    )


def render(report: Report, words: Wording) -> bytes:
    page = (
        _templates()
        .get_template("report.html")
        .render(
            report=report,
            words=words,
            methods=words.join(map(words.sentence, report.methods), "sentence"),
            pages=report.shelf.pages(),
            vocabulary=_vocabulary(words),
            most_rows=cells.MOST_ROWS,
        )
    )
    # The font holds the characters of the finished page, so it goes in last.
    font = web_font(page)
    face = _templates().get_template("font.css").render(font=font) if font else ""
    return storable(page.replace("</style>", f"{face}</style>", 1)).encode()
