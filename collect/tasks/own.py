"""A file of questions, with or without answers: a table, JSON or JSON Lines."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ethogram.core.answers import extract_answer
from ethogram.core.errors import InputError
from ethogram.core.files import read_text
from ethogram.core.grading import guess_kind, is_right, normalise
from ethogram.core.records import AnswerKind, Item, digest, storable
from ethogram.core.tables import Row, fold, read_table

_LETTERS = "ABCDEFGHIJ"
_HEADERS = {
    "question": [
        *("问题", "問題", "题目", "題目", "题干", "題幹", "辩题", "辯題"),
        *("questions", "problem", "motion", "input", "prompt"),
    ],
    "answer": [
        *("答案", "标准答案", "標準答案", "正确答案", "正確答案", "参考答案", "參考答案"),
        *("answers", "gold", "gold answer", "correct answer", "ground truth", "target", "label"),
    ],
    "id": ["item", "qid", "编号", "編號", "题号", "題號"],
    "options": ["choices", "选项", "選項"],
    "wrong": ["错误答案", "錯誤答案"],
} | {letter: [f"option {letter}", f"选项{letter}", f"選項{letter}"] for letter in _LETTERS}
_FIELDS = {fold(name): field for field, names in _HEADERS.items() for name in (*names, field)}


def read_questions(path: Path, kind: AnswerKind | None) -> Iterator[Item]:
    in_json = path.suffix.lower() in (".json", ".jsonl", ".ndjson")
    rows = list(_json_rows(path) if in_json else read_table(path, _HEADERS, ["question"]))
    items = [_item(row) for row in rows]
    usual = kind or guess_kind([item.gold for item in items if item.gold])
    seen: Counter[str] = Counter()
    for row, item in zip(rows, items, strict=True):
        # A file may mix kinds. An item with no answer takes that of the rest.
        own = kind or (item.gold and guess_kind([item.gold], item.question)) or usual
        seen[item.id] += 1
        if seen[item.id] > 1 and row.cells.get("id", "").strip():
            raise InputError(f'{row.place}: the id "{item.id}" is used twice. Change one.')
        name = item.id if seen[item.id] == 1 else f"{item.id}-{seen[item.id]}"
        item = item.model_copy(update={"id": name, "kind": own})
        if kind in ("number", "boolean") and item.gold and not _gradable(item, kind):
            raise InputError(f'{row.place}: "{item.gold[:40]}" is no {kind} answer. Correct it.')
        yield item


def _gradable(item: Item, kind: AnswerKind) -> bool:
    stated = extract_answer(normalise(item.gold or "", item), kind)
    return bool(is_right(item, stated, gave_up=stated is None))


def _item(row: Row) -> Item:
    cells = {key: storable(cell).replace("\r\n", "\n").strip() for key, cell in row.cells.items()}
    question, gold, name = cells.pop("question", ""), cells.pop("answer", ""), cells.pop("id", "")
    if not question:
        raise InputError(f'{row.place} has no "question". Fill it in, or remove the row.')
    options = [cells.pop("options", "")]
    if cells.get("A") and cells.get("B"):
        options += [f"({letter}) {text}" for letter in _LETTERS if (text := cells.pop(letter, ""))]
    question = "\n".join(filter(None, [question, *options]))
    tags: dict[str, Any] = {key: cell for key, cell in cells.items() if cell}
    if "####" in gold:  # GSM8K's layout: a line for each step, then the answer.
        working, _, gold = gold.rpartition("####")
        gold, tags["steps"] = gold.strip().replace(",", ""), len(working.strip().split("\n"))
    # An id from the text stays the same when rows are added above it.
    return Item(id=name or digest(question)[:8], question=question, gold=gold or None, tags=tags)


def _json_rows(path: Path) -> Iterator[Row]:
    text = read_text(path)
    lines = [(at, line) for at, line in enumerate(text.split("\n"), 1) if line.strip()]
    first = lines[0][1].strip() if lines else ""
    if len(lines) > 1 and first.startswith("{") and first.endswith("}"):
        yield from (_row(f"{path}, line {at}", _parse(path, line, at)) for at, line in lines)
        return
    whole = _parse(path, text, 1)
    if isinstance(whole, dict) and not any(_asks(key, value) for key, value in whole.items()):
        lists = [value for value in whole.values() if isinstance(value, list)]
        whole = max(lists, key=len, default=whole)
    entries = whole if isinstance(whole, list) else [whole]
    yield from (_row(f"{path}, entry {at}", entry) for at, entry in enumerate(entries, 1))


def _asks(key: str, value: Any) -> bool:
    return _FIELDS.get(fold(key)) == "question" and isinstance(value, str)


def _parse(path: Path, text: str, first_line: int) -> Any:
    try:
        return json.loads(text, parse_float=str, parse_int=str)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise InputError(f"{path}, line {line}: {error.msg}. Mend the JSON there.") from None
    except RecursionError:
        raise InputError(f"{path} is nested too deeply. Give a flat list of questions.") from None


def _row(place: str, entry: Any) -> Row:
    given = entry if isinstance(entry, dict) else {"question": entry}
    cells = {}
    # A field's own name comes last, so that "question" wins over "prompt".
    for key in sorted(given, key=lambda key: fold(key) not in _HEADERS, reverse=True):
        field, value = _FIELDS.get(fold(key), key), given[key]
        if field == "options" and isinstance(value, list | dict):
            texts = value.values() if isinstance(value, dict) else value
            for letter, text in zip(_LETTERS, map(str, texts), strict=False):
                labelled = text.lstrip("(（")[:2].rstrip(").）．、") == letter and len(text) > 2
                cells[letter] = text.lstrip("(（")[2:] if labelled else text
        elif isinstance(value, str | bool):
            cells[field] = value if isinstance(value, str) else "yes" if value else "no"
        elif field in ("question", "answer") and value is not None:
            raise InputError(f'{place}: "{key}" is a list or an object. Give one text or number.')
    if isinstance(scores := given.get("target_scores"), dict) and scores:  # BIG-bench's layout.
        cells["answer"] = max(scores, key=lambda target: scores[target] not in ("0", "0.0"))
    return Row(place, cells)
