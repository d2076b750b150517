"""What the samples for AutoGen's core API print: a rule, a line that names the agent, its text."""

import re

from ethogram.collect.importing.kinds import spoken
from ethogram.collect.importing.source import Source
from ethogram.collect.importing.words import pattern
from ethogram.core.exchange import Entry
from ethogram.core.records import Turn

RANK = 1
_RULE = re.compile(r"^-{80}[ \t]*$", re.MULTILINE)
_BLOCK = re.compile(
    r"(?:\w+ (?P<id>[\w-]+):[\w-]+ (?P<doing>[^\n]*)|(?P<name>[\w -]{1,40}):[ \t]*)"
    r"(?:\n(?P<text>.*))?",
    re.DOTALL,
)
_ROUND = re.compile(r"round (\d+):")


def read(content: object, source: Source) -> list[Entry] | None:
    if not isinstance(content, str) or not _RULE.match(content.lstrip()):
        return None
    blocks = [_BLOCK.fullmatch(block.strip()) for block in _RULE.split(content) if block.strip()]
    if not all(blocks):
        return None
    turns: list[Turn] = []
    for block in filter(None, blocks):
        turns.append(_turn(block, turns))
    return [Entry(turns=turns)]


def _turn(block: re.Match[str], earlier: list[Turn]) -> Turn:
    speaker, text = block["id"] or block["name"], (block["text"] or "").strip()
    if block["name"]:
        return spoken(speaker, text)
    if block["doing"].startswith("received question"):
        return Turn(speaker=speaker, text=text, kind="task")
    numbered = _ROUND.match(block["doing"])
    if not numbered or pattern("kinds", "framework_text").match(text):
        return Turn(speaker=speaker, text=f"{block['doing']}\n{text}".strip(), kind="framework")
    # Agents of one round answer at once. The log does not say who their neighbours are.
    number = int(numbered[1]) + 1
    sees = [at for at, turn in enumerate(earlier) if (turn.round or 0) < number]
    return spoken(speaker, text, round=number, sees=sees, step="answer")
