"""The words of a label sheet, and the ids that stand for transcripts on it."""

from functools import cache

from ethogram.core.files import DATA
from ethogram.core.records import Record, Transcript, digest
from ethogram.core.settings import Settings


class SheetWords(Record):
    yes: list[str]
    no: list[str]
    blanks: list[str]
    done: list[str]
    crosses: list[str]
    unknown: list[str]
    guide: list[str]
    headers: dict[str, list[str]]


@cache
def sheet_words() -> SheetWords:
    return Settings(DATA / "validation" / "sheet.toml").parse(SheetWords)


def sheet_id(transcript: Transcript) -> str:
    """A real id may name the condition. The first speech ties this one to its own study."""
    opening = next((turn.text for turn in transcript.turns if turn.counts), "")
    return f"t-{digest(transcript.id, opening)[:12]}"
