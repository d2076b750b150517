"""An entry from the rows of one conversation."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, get_args

from ethogram.collect.importing.facts import flag
from ethogram.collect.importing.source import Source
from ethogram.core.errors import InputError
from ethogram.core.exchange import FORMAT, Entry, Reading
from ethogram.core.records import Label, Labeller, Turn, TurnKind
from ethogram.core.tables import Row

EXPORTED = "evidence_spans"
"""A column that only an export has."""
_MAX_GAP = 100_000
_LEFT_OUT = Turn(speaker="(left out)", text="", kind="framework")
_Cells = dict[str, str]


def turn_number(row: Row, column: str = "turn") -> int | None:
    number = re.fullmatch(r"\D{0,8}(\d{1,18})(?:\.0)?\D{0,2}", row.cells.get(column, "").strip())
    return int(number[1]) if number else None


def _given(cells: _Cells, *fields: str) -> dict[str, Any]:
    return {name: cells[name] for name in fields if cells.get(name, "").strip()}


def entry_from_rows(rows: Sequence[Row], source: Source) -> Entry:
    first = {k: v for row in reversed(rows) for k, v in row.cells.items() if v.strip()}
    fields = _given(first, "item", "task", "condition", "question", "gold", "repeat")
    fields |= {"id": first.get("transcript"), "correct": _grade(rows)}
    if EXPORTED in rows[0].cells:
        return _exported(rows, first, fields)
    fields = {name: v.strip() if isinstance(v, str) else v for name, v in fields.items()}
    # Without a gold beside it, a column headed "answer" may be the gold itself.
    answers = bool({"gold", "kind"} & {*rows[0].cells} or "answer" in source.columns)
    return Entry(turns=[_turn(row, answers) for row in rows], **fields)


def _grade(rows: Sequence[Row]) -> bool | None:
    """The last that is given, which is the outcome even where each turn has its own."""
    last = next((row for row in reversed(rows) if row.cells.get("correct", "").strip()), rows[0])
    try:
        return flag(last.cells.get("correct"))
    except ValueError as error:
        raise InputError(f"{last.place}: {error}.") from None


def _turn(row: Row, answers: bool) -> Turn:
    cells = row.cells
    given = _given(cells, "role", "model", *["answer"] * answers)
    fields = {name: value.strip() for name, value in given.items()}
    if (kind := cells.get("kind", "").strip().lower()) in get_args(TurnKind):
        fields["kind"] = kind
    if fields.get("role") in ("user", "assistant", cells["speaker"].strip()):
        del fields["role"]
    text = cells["text"].replace("\r\n", "\n").strip()
    return Turn(
        speaker=cells["speaker"].strip(), text=text, round=turn_number(row, "round"), **fields
    )


def _exported(rows: Sequence[Row], first: _Cells, fields: dict[str, Any]) -> Entry:
    turns = {turn_number(row) or 0: row.cells for row in rows}
    if max(turns) > len(turns) + _MAX_GAP:
        raise InputError(f"{rows[-1].place}: the turn's number is far past the others.")
    fields |= _given(first, "answer_kind", "tie", "status", "error", "source")
    if "fork" in first:
        fields["fork"] = {"transcript": first["fork"], "turn": first.get("fork_turn")}
    return Entry(
        # Turns that a filter left out stay as blanks, so that the others keep their numbers.
        turns=[_full_turn(turns[at]) if at in turns else _LEFT_OUT for at in range(max(turns) + 1)],
        answer=first.get("final_answer"),
        readings=_readings(turns),
        ethogram=FORMAT,
        **fields,
    )


def _full_turn(cells: _Cells) -> Turn:
    fields = _given(cells, *Turn.model_fields) | {"text": cells["text"]}
    fields |= {name: json.loads(fields[name]) for name in ("sees", "ordered") if name in fields}
    if fields.get("role") == cells["speaker"]:
        del fields["role"]
    if cells.get("temperature"):
        fields["settings"] = {"temperature": float(cells["temperature"])}
    return Turn(usage=_given(cells, "input_tokens", "output_tokens") or None, **fields)


def _readings(turns: dict[int, _Cells]) -> list[Reading]:
    labels: dict[Labeller, list[Label]] = defaultdict(list)
    for at, cells in turns.items():
        if cells.get("labeller"):
            headers = list(cells)
            acts = headers[headers.index("correct") + 1 : headers.index("labeller")]
            labeller = Labeller(
                name=cells["labeller"],
                kind=cells["labeller_kind"],
                version=cells["labeller_version"],
                codebook=cells["codebook"],
            )
            values = {a.removeprefix("label:"): v for a, v in _given(cells, *acts).items()}
            evidence = json.loads(cells[EXPORTED] or "{}")
            labels[labeller].append(Label(transcript="", turn=at, values=values, evidence=evidence))
    return [Reading(labeller=labeller, labels=own) for labeller, own in labels.items()]
