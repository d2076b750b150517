"""Turns from a list of messages, as OpenAI, AG2, AutoGen, ShareGPT and Inspect write them."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeGuard

from ethogram.collect.importing.facts import plain
from ethogram.collect.importing.kinds import kind_by_name, spoken
from ethogram.collect.importing.prose import bodies
from ethogram.collect.importing.speakers import is_name
from ethogram.collect.importing.words import names, pattern, pick
from ethogram.core.records import Turn

Message = dict[str, Any]
_SAID = re.compile(
    r"^([^\s:：，,。][^\n:：，,。]{0,39}?)(?: said| says|说|說|说道|說道) ?[:：]\s*", re.MULTILINE
)
_COLON = re.compile(r"\A\[?([^\n:：\[\]]{1,40})\]?(?:: |:\n|：)\s*")
_ADDRESSED = re.compile(r"(.+?) \((thought|termination condition|-> .+)\)")
_CALLS = ("tool_calls", "function_call")
_THOUGHTS = ("reasoning", "thinking")


def is_chat(value: object) -> TypeGuard[list[Message]]:
    if not isinstance(value, list) or not all(isinstance(part, dict) for part in value):
        return False
    return any(map(is_message, value[:5]))


def is_message(value: object) -> TypeGuard[Message]:
    if not isinstance(value, dict) or "call_id" in value:
        return False
    if any(isinstance(value.get(key), list) for key in names("records")["messages"]):
        return False  # A whole conversation, whose own name and text would pass for a message's.
    return bool(_writer(value)) and pick(value, "text") is not None


def _writer(message: Message) -> str:
    return plain(pick(message, "speaker") or message.get("role") or message.get("source")).strip()


def chat_turns(messages: Sequence[Message], question: str = "") -> list[Turn]:
    unnamed = [m for m in messages if not pick(m, "speaker") and m.get("role") != "system"]
    prefix = _prefix([_content(message)[0] for message in unnamed[1:] or messages])
    turns = [turn for message in messages for turn in _turns(message, prefix)]
    first = next(
        (at for at, turn in enumerate(turns) if kind_by_name(turn.speaker) != "framework"), 0
    )
    if turns and _poses_task(turns[first], question, named=not unnamed):
        turns[first] = turns[first].model_copy(update={"kind": "task"})
    return turns


def _prefix(texts: Sequence[str]) -> re.Pattern[str] | None:
    """How speakers are named. "Answer: 5" looks like it too, so a bare name must be on all."""
    if any(_SAID.match(text) for text in texts):
        return _SAID
    labels = (_COLON.match(text) for text in texts)
    return _COLON if len(texts) > 1 and all(m and is_name(m[1]) for m in labels) else None


def _poses_task(turn: Turn, question: str, named: bool) -> bool:
    """AG2 sends the task under the name of whichever agent opens the chat."""
    text = turn.text.strip()
    if question:
        return text.endswith(question.strip()) or _is_sender(turn)
    return _is_sender(turn) or (named and bool(pattern("kinds", "request").match(text)))


def _is_sender(turn: Turn) -> bool:
    return bool(pattern("kinds", "sender_names").fullmatch(turn.speaker))


def _content(message: Message) -> tuple[str, str | None]:
    """What is said, and the hidden reasoning."""
    content = pick(message, "text")
    hidden = [message.get("reasoning_content") or message.get("reasoning")]
    if isinstance(content, list):
        thoughts = [p for p in content if isinstance(p, dict) and p.get("type") in _THOUGHTS]
        hidden += [part.get(part["type"]) for part in thoughts]
        content = [part for part in content if part not in thoughts] if thoughts else content
    return plain(content), plain(list(filter(None, hidden))) or None


def _turns(message: Message, prefix: re.Pattern[str] | None) -> Iterator[Turn]:
    writer, role = _writer(message), message.get("role")
    if not writer:
        raise ValueError("a message has no speaker")
    text, reasoning = _content(message)
    calls = next(filter(None, map(message.get, _CALLS)), None)
    model = message.get("model")
    if role in ("tool", "function"):
        yield Turn(speaker=writer, text=text, kind="tool")
    elif role in ("system", "developer"):
        yield Turn(speaker=writer, text=text, kind="framework")
    elif addressed := _ADDRESSED.fullmatch(writer):
        # Magentic-One logs its ledger and its own notices under the orchestrator's name.
        kind = None if addressed[2].startswith("->") else "framework"
        yield spoken(addressed[1], text, kind=kind)
    elif not calls or text.strip() not in ("", "None"):
        named = pick(message, "speaker")
        job = role if named and role not in ("user", "assistant") else None
        for speaker, said in _quoted(text, writer, prefix):
            yield spoken(speaker, said, reasoning, model=model, role=job)
    if calls:
        yield Turn(speaker=writer, text=json.dumps(calls, ensure_ascii=False), kind="tool")


def _quoted(text: str, writer: str, prefix: re.Pattern[str] | None) -> list[tuple[str, str]]:
    """The speakers that prefixes name. A user message may relay several of them."""
    relayed = kind_by_name(writer) == "task"
    marks = [mark for mark in prefix.finditer(text) if is_name(mark[1])] if prefix else []
    if not marks or marks[0].start():
        return [(writer, text)]
    if not relayed and writer not in ("assistant", "gpt", marks[0][1]):
        return [(writer, text)]
    return [
        (mark[1], said.rstrip()) for mark, said in bodies(text, marks if relayed else marks[:1])
    ]
