"""What a record says of its conversation: the question, the gold, the grade and so on."""

from collections.abc import Mapping
from typing import Any

from ethogram.collect.importing.words import names, pick
from ethogram.core.tables import name_key
from ethogram.core.tables.grid import as_text

_NESTED = ("metadata", "meta", "other_data")


def facts(record: Mapping[str, Any]) -> dict[str, Any]:
    """Fields for an `Entry`, from wherever logs usually keep them."""
    nested = (record[key] for key in _NESTED if isinstance(record.get(key), dict))
    flat = {name: value for part in (*nested, record) for name, value in part.items()}
    # "conversation" may name one, or hold its messages.
    simple = {name: value for name, value in flat.items() if not isinstance(value, list | dict)}
    gold = pick(flat, "gold")
    found = {
        "id": plain(simple.get("id")) or plain(pick(simple, "transcript")),
        "item": plain(pick(simple, "item")),
        "condition": plain(pick(simple, "condition")),
        "question": plain(pick(flat, "question")),
        "gold": gold_of(flat.get("answer") if gold is None else gold),
    }
    return {k: v for k, v in found.items() if v} | {"correct": flag(pick(simple, "correct"))}


def plain(value: object) -> str:
    """Text from a value, a list of lines, or a list of typed parts.

    >>> plain(["a", {"type": "text", "text": "b"}, {"type": "image_url", "image_url": "..."}])
    'a\\nb\\n[image_url]'
    """
    match value:
        case str():
            return value
        case list():
            return "\n".join([part if isinstance(part, str) else plain(part) for part in value])
        case {"text": str(text)}:
            return text
        case {"type": str(kind)}:
            return f"[{kind}]"
    return as_text(value)


def gold_of(value: object) -> str | None:
    """GSM8K's worked solutions end in `#### 18`, and some logs list several accepted answers."""
    if isinstance(value, list):
        return gold_of(value[0]) if value else None
    if isinstance(value, bool):
        return "yes" if value else "no"
    return plain(value).rpartition("####")[2].strip() or None


def flag(value: object) -> bool | None:
    word = name_key(as_text(value).removesuffix(".0"))
    for meaning, key in ((True, "yes"), (False, "no"), (None, "unknown")):
        if word in names("flags")[key]:
            return meaning
    raise ValueError(f'the grade "{value!s:.40}" is neither yes nor no; write 1, 0 or nothing')
