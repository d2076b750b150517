"""Turns from a list of messages, as OpenAI, AG2, AutoGen, ShareGPT and Inspect write them."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeGuard

from ethogram.collect.importing.facts import plain
from ethogram.collect.importing.kinds import kind_by_name, spoken
from ethogram.collect.importing.speakers import is_name
from ethogram.collect.importing.words import pattern, pick
from ethogram.core.records import Turn

Message = dict[str, Any]
_SAID = re.compile(
    r"^([^\s:：，,。][^\n:：，,。]{0,39}?)(?: said| says|说|說|说道|說道) ?[:：]\s*", re.MULTILINE
)
_COLON = re.compile(r"\[?([^\n:：\[\]]{1,40})\]?(?:: |:\n|：)\s*")
_ADDRESSED = re.compile(r"(.+?) \((thought|termination condition|-> .+)\)")
_CALLS = ("tool_calls", "function_call")
_THOUGHTS = ("reasoning", "thinking")


def is_chat(value: object) -> TypeGuard[list[Message]]:
    if not isinstance(value, list) or not all(isinstance(part, dict) for part in value):
        return False
    return any(_writer(m) and pick(m, "text") is not None for m in value[:5])


def _writer(message: Message) -> str:
    return plain(pick(message, "speaker") or message.get("role")).strip()


def chat_turns(messages: Sequence[Message], question: str = "") -> list[Turn]:
    unnamed = [m for m in messages if not pick(m, "speaker") and m.get("role") != "system"]
    labels = [_COLON.match(_content(message)[0]) for message in unnamed[1:]]
    # "Answer: 5" looks like a prefix too, so a bare one counts only if every message has one.
    prefixed = len(labels) > 1 and all(label and is_name(label[1]) for label in labels)
    turns = [turn for message in messages for turn in _turns(message, prefixed)]
    first = next(
        (at for at, turn in enumerate(turns) if kind_by_name(turn.speaker) != "framework"), 0
    )
    if turns and _poses_task(turns[first], question, named=not unnamed):
        turns[first] = turns[first].model_copy(update={"kind": "task"})
    return turns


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
        content = [part for part in content if part not in thoughts]
    return plain(content), plain(list(filter(None, hidden))) or None


def _turns(message: Message, prefixed: bool) -> Iterator[Turn]:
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
        for speaker, said in _quoted(text, writer, prefixed, kind_by_name(writer) == "task"):
            yield spoken(speaker, said, reasoning, model=model, role=job)
    if calls:
        yield Turn(speaker=writer, text=json.dumps(calls, ensure_ascii=False), kind="tool")


def _quoted(text: str, writer: str, prefixed: bool, relayed: bool) -> list[tuple[str, str]]:
    """The speakers that prefixes name. A user message may relay several of them."""
    generic = relayed or writer in ("assistant", "gpt")
    marks = [mark for mark in _SAID.finditer(text) if is_name(mark[1])]
    if marks and marks[0].start() == 0 and (generic or marks[0][1] == writer):
        marks = marks if relayed else marks[:1]
        ends = [mark.start() for mark in marks[1:]] + [len(text)]
        return [(m[1], text[m.end() : end].rstrip()) for m, end in zip(marks, ends, strict=True)]
    if prefixed and generic and (label := _COLON.match(text)) and is_name(label[1]):
        return [(label[1], text[label.end() :])]
    return [(writer, text)]
