"""Plain logs, where `speaker: text` opens a turn."""

import re
from collections import Counter
from collections.abc import Sequence

from ethogram.collect.importing.prose import bodies, outside_code, stated_facts, trimmed
from ethogram.collect.importing.source import Source
from ethogram.collect.importing.speakers import heading, is_known, is_name
from ethogram.core.exchange import Entry

RANK = 3
_TIME = r"(?:[\[(]?(?:\d{4}[-/]\d\d?[-/]\d\d?[ T])?\d\d?:\d\d(?::\d\d)?[\])]?[ \t]+)?"
_LABEL = re.compile(
    rf"^{_TIME}((?:\*\*)?[\[【]?\w[^\n:：]{{0,59}}?(?=[:：](?!//))|【[^\n】]{{1,20}}】)[:：]?(?:\*\*(?=\s))?",
    re.MULTILINE,
)
_SAID = re.compile(r"(?: said| says|(?<=..)[说說])$")
_Marks = Sequence[re.Match[str]]


def read(content: object, source: Source) -> list[Entry] | None:
    if not isinstance(content, str):
        return None
    labels = outside_code(_LABEL, content)
    marks = _openings(content, [mark for mark in labels if is_name(_speaker(mark))])
    if len(marks) < 2:
        return None
    turns = [
        heading(mark[1])._replace(speaker=_speaker(mark)).turn(trimmed(body))
        for mark, body in bodies(content, marks)
    ]
    return [Entry(turns=turns, **stated_facts(content[: marks[0].start()]))]


def _speaker(mark: re.Match[str]) -> str:
    return _SAID.sub("", heading(mark[1]).speaker)


def _openings(text: str, marks: _Marks) -> _Marks:
    """A name that opens one line only may be a word in a speech, so it must fit the others."""
    uses = Counter(map(_speaker, marks))
    sure = [
        mark
        for mark in marks
        if is_known(_speaker(mark)) or (uses[_speaker(mark)] > 1 and not _heads_a_figure(mark))
    ]
    speakers = {_speaker(mark) for mark in [*marks[:1], *sure]}
    styles = {_style(mark) for mark in marks if _speaker(mark) in speakers and mark.start()}
    styles = styles if len(speakers) > 1 else None
    return [
        mark
        for mark in marks
        if _speaker(mark) in speakers
        or (not _heads_a_figure(mark) and (styles is None or _style(mark) in styles))
    ]


def _rest_of_line(mark: re.Match[str]) -> str:
    return mark.string[mark.end() : mark.end() + 80].partition("\n")[0].strip()


def _heads_a_figure(mark: re.Match[str]) -> bool:
    """As in `Apples: 3 x 4 = 12`."""
    return bool(re.match(r"[$¥￥-]?\d", _rest_of_line(mark)))


def _style(mark: re.Match[str]) -> tuple[bool, ...]:
    """How a line that opens a turn is laid out, and what sort of name it has."""
    name = _speaker(mark)
    return (
        mark.string.endswith("\n\n", 0, mark.start()),
        mark.start() < mark.start(1),
        mark[1].startswith("**"),
        not _rest_of_line(mark),
        name.isascii(),
        any(word.islower() for word in name.split()[1:]),
        len(name) > 4 and not name.isascii(),
    )
