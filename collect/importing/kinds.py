"""Telling speech from task statements, tool output and a framework's canned text."""

from collections.abc import Sequence
from functools import lru_cache

from ethogram.collect.importing.words import pattern
from ethogram.core.reasoning import split_reasoning
from ethogram.core.records import Turn, TurnKind
from ethogram.core.tables import name_key

_BY_NAME: tuple[TurnKind, ...] = ("task", "tool", "framework")


def with_kinds(turns: Sequence[Turn], question: str) -> list[Turn]:
    """Gives a kind to each turn whose importer stated none."""
    done: list[Turn] = []
    opening = True
    for turn in turns:
        if "kind" not in turn.model_fields_set:
            kind = "task" if opening and _sets_task(turn, question) else _kind(turn)
            turn = turn if kind == "speech" else turn.model_copy(update={"kind": kind})
        opening = opening and turn.kind == "framework"
        done.append(turn)
    return done


def _sets_task(turn: Turn, question: str) -> bool:
    text = turn.text.strip()
    restates = bool(text) and text == question.strip()
    return restates or bool(pattern("kinds", "task_text").match(text))


def _kind(turn: Turn) -> TurnKind:
    text = turn.text.strip()
    if not text or pattern("kinds", "framework_text").match(text):
        return "framework"
    if pattern("kinds", "tool_text").match(text):
        return "tool"
    return kind_by_name(turn.speaker)


@lru_cache(maxsize=4096)
def kind_by_name(speaker: str) -> TurnKind:
    name = name_key(speaker)
    return next((k for k in _BY_NAME if pattern("kinds", f"{k}_names").fullmatch(name)), "speech")


def spoken(speaker: str, text: str, reasoning: str | None = None, **fields: object) -> Turn:
    """A turn, with any <think> block moved out of its text."""
    said, hidden = split_reasoning(text) if "</think>" in text else (text, None)
    given = {"speaker": speaker, "text": said, "reasoning": reasoning or hidden, **fields}
    return Turn.model_validate({name: value for name, value in given.items() if value is not None})
