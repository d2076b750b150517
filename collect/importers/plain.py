"""Plain logs, where `speaker: text` opens a turn."""

import re

from ethogram.collect.importing.openings import openings
from ethogram.collect.importing.prose import bodies, stated_facts, trimmed
from ethogram.collect.importing.source import Source
from ethogram.core.exchange import Entry

RANK = 3
_MARGIN = re.compile(r"^[ \t]*(?:(?:[-*>]|\d+\.)[ \t]+)?", re.MULTILINE)


def read(content: object, source: Source) -> list[Entry] | None:
    if not isinstance(content, str):
        return None
    if len(lines := openings(content)) < 2:
        # Turns may be bulleted or indented. So may any notes, but nobody speaks twice in those.
        lines = openings(content := _MARGIN.sub("", content))
        if len({line.speaker for line in lines}) == len(lines):
            return None
    speeches = zip(lines, bodies(content, [line.mark for line in lines]), strict=True)
    turns = [line.heading.turn(trimmed(body)) for line, (_, body) in speeches]
    return [Entry(turns=turns, **stated_facts(content[: lines[0].mark.start()]))]
