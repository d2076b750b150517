"""Ethogram's own JSON Lines."""

from ethogram.collect.importing.lines import entry_from
from ethogram.collect.importing.source import Source
from ethogram.core.exchange import Entry

RANK = -1


def read(content: object, source: Source) -> list[Entry] | None:
    if not isinstance(content, dict) or not isinstance(turns := content.get("turns"), list):
        return None
    # Chat messages under this key have a role where ours have a speaker.
    if turns and all(isinstance(t, dict) and "speaker" not in t and "role" in t for t in turns):
        return None
    return [entry_from(content)]
