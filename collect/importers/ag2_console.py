"""What AG2 and AutoGen 0.2 print: `sender (to receiver):`, the message, and a rule."""

import re
from collections.abc import Iterator

from ethogram.collect.importing.kinds import spoken
from ethogram.collect.importing.prose import bodies
from ethogram.collect.importing.source import Source
from ethogram.core.exchange import Entry
from ethogram.core.records import Turn

_HEADER = re.compile(r"^([^\n:()]{1,80}) \(to ([^\n()]{1,80})\):[ \t]*$", re.MULTILINE)
_RULE = re.compile(r"^-{80}[ \t]*$", re.MULTILINE)
_CALL = re.compile(r"^(?=\*{5} (?:Suggested (?:tool|function) call|Response from calling))", re.M)
_NEW_CHAT = re.compile(r"^Starting a new chat\.*$|^>{8} TERMINATING RUN", re.MULTILINE)


def read(content: object, source: Source) -> Iterator[Entry] | None:
    if not isinstance(content, str) or not (_HEADER.search(content) and _RULE.search(content)):
        return None
    return (Entry(turns=turns) for chat in _NEW_CHAT.split(content) if (turns := _turns(chat)))


def _turns(chat: str) -> list[Turn]:
    # One message to a rule, so a header that a message quotes opens no turn.
    blocks = _RULE.split(chat)
    found = ((block, _HEADER.search(block)) for block in blocks)
    messages = [pair for block, header in found if header for pair in bodies(block, [header])]
    turns: list[Turn] = []
    for header, body in messages:
        said, *calls = (part.strip() for part in _CALL.split(body))
        if said or not calls:
            turns.append(spoken(header[1].strip(), said, kind=None if turns else "task"))
        if calls:
            turns.append(Turn(speaker=header[1].strip(), text="\n".join(calls), kind="tool"))
    return turns
