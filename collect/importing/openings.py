"""Which lines of the form `name: text` open a turn, and which are part of a speech."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ethogram.collect.importing.prose import outside_code
from ethogram.collect.importing.speakers import (
    Heading,
    heading,
    is_known,
    is_name,
)

_TIME = r"[\[(]?(?:\d{4}[-/]\d\d?[-/]\d\d?[ T])?\d\d?:\d\d(?::\d\d)?[\])]?[ \t]+"
_SIZE = r":\d[\d.]{0,4}b[\w-]{0,30}"  # As in qwen2.5:7b.
_LABEL = re.compile(
    rf"^(?:{_TIME})?(?P<label>(?:\*\*)?[\[【]?\w[^\n:：]{{0,59}}(?:{_SIZE})?[:：](?!//)"
    r"(?:\*\*(?=\s|[^\x00-\xff]))?"
    r"|(?P<bare>【[^\n】]{1,20}】|\*\*[^\n*]{1,40}\*\*[ \t]*$))",
    re.MULTILINE,
)
_SAID = re.compile(r"(?: said| says|(?<=..)[说說])$")
_FIGURE = re.compile(r"[ \t]*[$¥￥-]?\d")


class Opening(NamedTuple):
    mark: re.Match[str]
    heading: Heading

    @property
    def speaker(self) -> str:
        return self.heading.speaker

    @property
    def spaced(self) -> bool:
        return self.mark.string.endswith("\n\n", 0, self.mark.start())

    @property
    def reports(self) -> bool:
        return bool(_SAID.search(self.mark["label"].rstrip("*:：")))

    @property
    def layout(self) -> tuple[bool, ...]:
        mark = self.mark
        return self.spaced, mark.start() < mark.start("label"), mark["label"].startswith("**")

    @property
    def shape(self) -> tuple[bool, ...]:
        """Whether the line is bare, and whether the name is more like a phrase."""
        name = self.speaker
        phrase = any(map(str.islower, name.split()[1:])) or (len(name) > 4 and not name.isascii())
        return self.mark.string.startswith("\n", self.mark.end()), phrase

    @property
    def is_introduced(self) -> bool:
        """Whether the line above ends in a colon."""
        return self.mark.string.endswith((":\n", "：\n"), 0, self.mark.start())

    @property
    def heads_a_figure(self) -> bool:
        """As in `Apples: 3 x 4 = 12`."""
        return bool(_FIGURE.match(self.mark.string, self.mark.end()))


def openings(text: str) -> list[Opening]:
    found = []
    for mark in outside_code(_LABEL, text):
        title = heading(mark["label"])
        name = _SAID.sub("", title.speaker)
        if (is_known if mark["bare"] else is_name)(name):
            found.append(Opening(mark, title._replace(speaker=name)))
    found = _without_entries(_without_reports(found))
    speakers = _fitting(found)
    speakers |= _answering(found, speakers)
    return [line for line in found if line.speaker in speakers]


def _without_reports(lines: list[Opening]) -> list[Opening]:
    """`Ann said:` is part of a speech, where Ann's own turns open with `Ann:`."""
    plain = {line.speaker for line in lines if not line.reports}
    return [line for line in lines if not (line.reports and line.speaker in plain)]


def _without_entries(lines: list[Opening]) -> list[Opening]:
    """Leaves out a list that a colon introduces, whose labels (`Budget: tight`) occur once."""
    uses = Counter(line.speaker for line in lines)
    kept, listed = lines[:1], False
    for line in lines[1:]:
        doubtful = uses[line.speaker] == 1 and not line.spaced and not is_known(line.speaker)
        listed = doubtful and (listed or line.is_introduced)
        if not listed:
            kept.append(line)
    return kept


def _fitting(lines: Sequence[Opening]) -> set[str]:
    """The first name and the well-known ones, and those whose lines are written like theirs."""
    sure = {line.speaker for at, line in enumerate(lines) if not at or is_known(line.speaker)}
    models = [line for line in lines[1:] if line.speaker in sure]
    layouts, shapes = {line.layout for line in models}, {line.shape for line in models}
    uses = Counter(line.speaker for line in lines)

    def fits(line: Opening) -> bool:
        return line.layout in layouts and (uses[line.speaker] > 1 or line.shape in shapes)

    return sure | {n.speaker for n in lines if not n.heads_a_figure and (not models or fits(n))}


def _answering(lines: Sequence[Opening], speakers: set[str]) -> set[str]:
    """Those without whom someone would talk only to themselves."""
    if len(speakers) == 1:
        return {line.speaker for line in lines}
    found: set[str] = set()
    between: set[str] = set()
    last = None
    for line in lines:
        if line.speaker not in speakers:
            between.add(line.speaker)
            continue
        if line.speaker == last:
            found |= between
        last, between = line.speaker, set()
    return found
