"""ConvoKit corpora: `utterances.jsonl`, and `conversations.json` beside it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ethogram.collect.importing.facts import plain
from ethogram.collect.importing.finding import CORPUS
from ethogram.collect.importing.grouping import grouped
from ethogram.collect.importing.lines import entry_from
from ethogram.collect.importing.loading import contents, parse_value
from ethogram.collect.importing.source import Source
from ethogram.core.errors import InputError
from ethogram.core.exchange import Entry
from ethogram.core.files import read_text


def read(content: object, source: Source) -> Iterator[Entry] | None:
    if not isinstance(content, Path) or content.name != CORPUS:
        return None
    source.fallback = content.resolve().parent.name.removesuffix(".convokit")
    return _entries(source)


def _side_file(source: Source, name: str) -> Any:
    path = source.path.with_name(name)
    return parse_value(read_text(path), str(path)) if path.is_file() else {}


def _utterances(source: Source) -> Iterator[tuple[str, object]]:
    for place, utterance in contents(source):
        match utterance:
            case {"conversation_id": name, "text": _} | {"root": name, "text": _}:
                yield plain(name), utterance
            case _:
                source.skip(InputError(f'{place} needs "conversation_id" and "text".'))


def _entries(source: Source) -> Iterator[Entry]:
    conversations = _side_file(source, "conversations.json")
    study = _side_file(source, "corpus.json").get("study")
    for group in grouped((name, (name, utterance)) for name, utterance in _utterances(source)):
        name, utterances = group[0][0], [utterance for _, utterance in group]
        with source.reading(f'{source.path}, conversation "{name}"'):
            about = conversations.pop(name, {})
            meta = about.get("meta", about)
            ours = "ethogram" in meta
            if all(isinstance(u.get("timestamp"), int | float) for u in utterances):
                utterances.sort(key=lambda utterance: utterance["timestamp"])
            line = meta | {"id": name, "turns": [_turn(u, ours) for u in utterances]}
            yield entry_from(line | {"study": study} if ours else line)
            study = None


def _turn(utterance: dict[str, Any], ours: bool) -> dict[str, Any]:
    speaker = utterance.get("speaker", utterance.get("user"))
    meta = utterance.get("meta") or {}
    # Another corpus may use one of our names for something else.
    fields = meta if ours else {"role": plain(meta.get("role"))}
    name = speaker.get("id") if isinstance(speaker, dict) else speaker
    return fields | {"speaker": name, "text": utterance["text"]}
