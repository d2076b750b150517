"""An entry from plain data in the shape of the exchange format, as people write it."""

from typing import Any

from ethogram.collect.importing.facts import facts, plain
from ethogram.collect.importing.words import pick
from ethogram.core.exchange import Entry
from ethogram.core.records import Turn


def entry_from(content: dict[str, Any]) -> Entry:
    known = {k: v for k, v in content.items() if k in Entry.model_fields and v is not None}
    if "ethogram" not in content:
        # Here `answer` is the team's, where other logs use that name for the gold.
        known = facts(content | {"answer": None}) | _without(
            known, "gold", "correct", "question", "source"
        )
        others = {k: v for k, v in content.items() if k not in Entry.model_fields or k == "source"}
        tags = known.get("tags", {})
        known["tags"] = others | (tags if isinstance(tags, dict) else {"tags": tags})
    turns = [_turn(turn) if isinstance(turn, dict) else turn for turn in content["turns"]]
    return Entry.model_validate(known | {"turns": turns})


def _without(fields: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in names and value != ""}


def _turn(given: dict[str, Any]) -> dict[str, Any]:
    """An export's plain labels are left behind, since its `readings` give them again."""
    turn = {k: v for k, v in given.items() if k in Turn.model_fields and v is not None}
    for name in ("speaker", "text", "answer"):
        value = turn[name] if name in turn else None if name == "answer" else pick(given, name)
        if value is not None:
            turn[name] = plain(value)
    return {"text": ""} | turn if "text" in given else turn
