"""AutoGen 0.4 and later: a saved team or agent, a `TaskResult`, or a list of dumped messages."""

from collections.abc import Iterator
from typing import Any

from ethogram.collect.importing.events import event_turns
from ethogram.collect.importing.facts import facts
from ethogram.collect.importing.source import Source
from ethogram.core.exchange import Entry


def read(content: Any, source: Source) -> list[Entry] | None:
    match content:
        case {"agent_states": dict(states)}:
            # The manager's thread is the whole conversation. The agents keep only their own views.
            threads = [s["message_thread"] for s in states.values() if "message_thread" in s]
            events = max(threads, key=len, default=[]) or max(
                _contexts(states), key=len, default=[]
            )
            return [Entry(turns=event_turns(events))]
        case {"llm_context": {"messages": list(events)}} | {"message_thread": list(events)}:
            return [Entry(turns=event_turns(events))]
        case {"messages": list(events)} if _are_events(events):
            return [Entry(turns=event_turns(events), **facts(content))]
        case list() if _are_events(content):
            return [Entry(turns=event_turns(content))]
    return None


def _are_events(messages: list[Any]) -> bool:
    if not all(isinstance(m, dict) and "role" not in m for m in messages):
        return False
    return any("source" in message and "content" in message for message in messages)


def _contexts(states: dict[str, Any]) -> Iterator[list[Any]]:
    for state in states.values():
        match state:
            case {"agent_state": {"llm_context": {"messages": list(messages)}}}:
                yield messages + state.get("message_buffer", [])
