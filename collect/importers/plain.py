"""Plain logs, where `speaker: text` opens a turn."""

from ethogram.collect.importing.openings import openings
from ethogram.collect.importing.prose import bodies, stated_facts, trimmed
from ethogram.collect.importing.source import Source
from ethogram.core.exchange import Entry

RANK = 3


def read(content: object, source: Source) -> list[Entry] | None:
    if not isinstance(content, str) or len(lines := openings(content)) < 2:
        return None
    speeches = zip(lines, bodies(content, [line.mark for line in lines]), strict=True)
    turns = [line.heading.turn(trimmed(body)) for line, (_, body) in speeches]
    return [Entry(turns=turns, **stated_facts(content[: lines[0].mark.start()]))]
