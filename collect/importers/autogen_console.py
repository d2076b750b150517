"""What `Console` prints in AutoGen 0.4 and later."""

import re
from collections.abc import Iterator
from typing import Any

from ethogram.collect.importing.events import event_turns
from ethogram.collect.importing.literals import parse_repr
from ethogram.collect.importing.prose import bodies
from ethogram.collect.importing.source import Source
from ethogram.core.exchange import Entry

# A prompt for input, or a streamed reply, may leave no line break before the next header.
_HEADER = re.compile(r"(?<!-)-{10} (?:(\w+) \(([^\n()]+)\)|([\w.-]+)) -{10}[ \t]*(?:\n|\Z)")
_USAGE = re.compile(r"\n?\[Prompt tokens: (\d+), Completion tokens: (\d+)\]")
_ECHO = re.compile(r"\n(?:TaskResult\(messages=\[|Enter your response: ).*", re.DOTALL)


def read(content: object, source: Source) -> Iterator[Entry] | None:
    if not isinstance(content, str) or not _HEADER.search(content):
        return None
    return (Entry(turns=event_turns(run)) for run in _runs(content) if run)


def _runs(text: str) -> Iterator[list[dict[str, Any]]]:
    run: list[dict[str, Any]] = []
    for header, body in bodies(text, list(_HEADER.finditer(text))):
        if header[3] == "Summary" and body.startswith("Number of"):
            yield run
            run = []
        else:
            run.append(_event(header[1], header[2] or header[3], body))
    yield run


def _event(type_name: str | None, speaker: str, body: str) -> dict[str, Any]:
    usage = _USAGE.search(body)
    text = _ECHO.sub("", _USAGE.sub("", body)).strip()
    calls = parse_repr(text) if text.startswith("[Function") else None
    return {
        # Streamed pieces are printed in place of the message that they make up.
        "type": None if type_name == "ModelClientStreamingChunkEvent" else type_name,
        "source": speaker,
        "content": calls or text,
        "models_usage": usage
        and {"prompt_tokens": int(usage[1]), "completion_tokens": int(usage[2])},
    }
