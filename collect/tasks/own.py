"""A file of questions, with or without answers."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ethogram.collect.tasks.rows import LETTERS, question_rows
from ethogram.core.answers import extract_answer
from ethogram.core.answers.choices import options
from ethogram.core.errors import InputError
from ethogram.core.grading import guess_kind, is_right, normalise
from ethogram.core.records import AnswerKind, Item, digest, storable
from ethogram.core.tables import Row

_UNFILLED = re.compile(r"[-–—/?？]+|NaN|#(N/A|[A-Z/0]+[!?])")
_WORKING = re.compile(r"\A[(（]*\d[\d\s.()（）]*[+＋×x*÷/－-].*[=＝] ?", re.DOTALL)
_DECIMAL_COMMA = re.compile(r"-?\d+,(\d{1,2}|\d{4,})")


def read_questions(path: Path, kind: AnswerKind | None) -> Iterator[Item]:
    rows = list(question_rows(path))
    items = [_item(row, kind) for row in rows]
    usual = kind or guess_kind([item.gold for item in items if item.gold])
    seen: Counter[str] = Counter()
    for row, item in zip(rows, items, strict=True):
        seen[item.id] += 1
        if seen[item.id] > 1 and row.cells.get("id", "").strip():
            raise InputError(f'{row.place}: the id "{item.id}" is used twice. Change one.')
        name = item.id if seen[item.id] == 1 else f"{item.id}-{seen[item.id]}"
        item = item.model_copy(update={"id": name, "kind": kind or _kind(item, usual)})
        if item.gold and (fault := _gold_fault(item, item.gold, kind)):
            raise InputError(f'{row.place}: the answer "{item.gold[:40]}" {fault}')
        yield item


def _item(row: Row, kind: AnswerKind | None) -> Item:
    cells = {key: storable(cell).replace("\r\n", "\n").strip() for key, cell in row.cells.items()}
    question, gold, name = cells.pop("question", ""), cells.pop("answer", ""), cells.pop("id", "")
    if not question:
        raise InputError(f'{row.place} has no "question". Fill it in, or remove the row.')
    listed = [cells.pop("options", "")]
    if cells.get("A") and cells.get("B"):
        listed += [f"({letter}) {text}" for letter in LETTERS if (text := cells.pop(letter, ""))]
    question = "\n".join(filter(None, [question, *listed]))
    tags: dict[str, Any] = {key: cell for key, cell in cells.items() if cell}
    if "####" in gold:  # GSM8K's layout: a line for each step, then the answer.
        working, _, gold = gold.rpartition("####")
        gold, tags["steps"] = gold.strip().replace(",", ""), len(working.strip().split("\n"))
    worked = _WORKING.match(gold)  # A textbook's layout: 3×6=18（元）.
    if worked and (kind or guess_kind([], question)) == "number":
        gold = gold[worked.end() :]
    if kind != "text" and _UNFILLED.fullmatch(gold):
        gold = ""
    # An id from the text stays the same when rows are added above it.
    return Item(id=name or digest(question)[:8], question=question, gold=gold or None, tags=tags)


def _kind(item: Item, usual: AnswerKind | None) -> AnswerKind | None:
    """A file may mix kinds. An item with no answer takes that of the rest."""
    own = (item.gold and guess_kind([item.gold], item.question)) or usual
    lone_letter = own == "choice" and usual != "choice" and not options(item.question)
    return "text" if lone_letter else own


def _gold_fault(item: Item, gold: str, stated: AnswerKind | None) -> str | None:
    if stated != "text" and _DECIMAL_COMMA.fullmatch(gold):
        return 'could be a decimal or a list. Write a decimal point, or set kind = "text".'
    if not stated and item.kind == "number" and gold.isdigit() and "\n(B) " in item.question:
        return "is no option, and as a position it could count from 0 or 1. Give its letter."
    if stated in ("number", "boolean"):
        value = extract_answer(normalise(gold, item), stated)
        if not is_right(item, value, gave_up=value is None):
            return f"is no {stated}. Correct it."
    return None
