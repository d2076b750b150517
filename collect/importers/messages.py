"""A list of chat messages, bare or in a record: OpenAI, AG2 and AutoGen 0.2, and ShareGPT.

MAST and Who&When are AG2 lists in records of their own.
"""

import re
from typing import Any

from ethogram.collect.importing.chat import chat_turns, is_chat
from ethogram.collect.importing.facts import facts, plain
from ethogram.collect.importing.source import Source
from ethogram.collect.importing.words import names
from ethogram.core.exchange import Entry

RANK = 1
_FINAL = re.compile(r"^FINAL ANSWER: (.*)\nSCENARIO\.PY COMPLETE", re.MULTILINE)


def read(content: object, source: Source) -> list[Entry] | None:
    record: dict[str, Any] = content if isinstance(content, dict) else {"messages": content}
    key = next((key for key in names("records")["messages"] if is_chat(record.get(key))), None)
    if key is None:
        return None
    known = facts(record)
    turns = chat_turns(record[key], known.get("question", ""))
    final = _FINAL.search(turns[-1].text)
    details = record.get("other_data") or {}
    answer = final[1] if final else details.get("given")
    tags = {k: v for k, v in (record | details).items() if k in names("records")["tags"]}
    return [Entry(turns=turns, answer=plain(answer) or None, tags=tags, **known)]
