"""Turns from the messages and events of AutoGen 0.4 and later, however they were saved."""

import json
from collections.abc import Iterable
from typing import Any

from ethogram.collect.importing.facts import plain
from ethogram.collect.importing.kinds import spoken
from ethogram.collect.importing.words import names
from ethogram.core.records import Turn, TurnKind, Usage

_KINDS: tuple[TurnKind, ...] = ("tool", "framework")


def event_turns(events: Iterable[dict[str, Any]]) -> list[Turn]:
    turns: list[Turn] = []
    thoughts: dict[str, str] = {}
    results = None
    for event in events:
        speaker, content = plain(event.get("source")) or "tool", event.get("content")
        text = _text(content) if "content" in event else _text(event.get("result"))
        if event.get("type") == "ThoughtEvent":
            thoughts[speaker] = text
        elif event.get("type") not in names("autogen")["unspoken"]:
            # An agent that does not reflect on a tool's result repeats it as its own message.
            kind = "tool" if text.strip() == results else _kind(plain(event.get("type")), content)
            thought = thoughts.pop(speaker, None) or event.get("thought")
            turns.append(spoken(speaker, text, thought, kind=kind, usage=_usage(event)))
            results = text.strip() if _are_results(content) else None
    return turns


def _kind(type_name: str, content: object) -> TurnKind | None:
    if kind := next((kind for kind in _KINDS if type_name in names("autogen")[kind]), None):
        return kind
    if _are_results(content) or _are_calls(content):
        return "tool"
    return "framework" if type_name.endswith("Event") else None


def _all_have(content: object, key: str) -> bool:
    parts = content if isinstance(content, list) else []
    return bool(parts) and all(isinstance(part, dict) and key in part for part in parts)


def _are_results(content: object) -> bool:
    return _all_have(content, "call_id")


def _are_calls(content: object) -> bool:
    return _all_have(content, "arguments")


def _text(content: Any) -> str:
    if _are_results(content):
        return plain([result.get("content") for result in content])
    if _are_calls(content):
        return "\n".join(f"{call.get('name')}({call['arguments']})" for call in content)
    if isinstance(content, dict):
        return json.dumps(content, ensure_ascii=False)
    if isinstance(content, list):
        return "\n".join(part if isinstance(part, str) else "[image]" for part in content)
    return plain(content)


def _usage(event: dict[str, Any]) -> Usage | None:
    match event.get("models_usage"):
        case {"prompt_tokens": int(read), "completion_tokens": int(written)} if read or written:
            return Usage(input_tokens=read, output_tokens=written)
    return None
