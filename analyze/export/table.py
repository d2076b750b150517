"""One row a turn."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ethogram.analyze.export.corpus import Corpus, Filters, Selected
from ethogram.core.grading import is_right
from ethogram.core.store import Store
from ethogram.core.tables import name_key, write_table
from ethogram.core.tables.grid import Types

if TYPE_CHECKING:
    from pandas import DataFrame

_FIRST: Types = {
    "transcript": str,
    "turn": int,
    **dict.fromkeys(("item", "condition", "speaker", "role", "kind", "text", "answer"), str),
    "correct": int,
}
_LAST: Types = {
    **dict.fromkeys(("labeller", "evidence", "task", "question", "gold", "answer_kind"), str),
    **dict.fromkeys(("repeat", "round", "answer_correct", "gave_up", "scripted"), int),
    **dict.fromkeys(("step", "verdict", "model", "finish"), str),
    **dict.fromkeys(("confidence", "temperature"), float),
    **dict.fromkeys(("input_tokens", "output_tokens"), int),
    **dict.fromkeys(("sees", "ordered", "heard", "reasoning"), str),
    **dict.fromkeys(("final_answer", "winner", "status", "error", "source", "fork"), str),
    **dict.fromkeys(("fork_turn", "tie"), int),
    **dict.fromkeys(("labeller_kind", "labeller_version", "codebook", "evidence_spans"), str),
}


def _types(corpus: Corpus) -> Types:
    """Every column in order. Yes, no and unknown are 1, 0 and an empty cell."""
    return {**_FIRST, **dict.fromkeys(map(_header, corpus.codebook.columns), int), **_LAST}


def _header(act: str) -> str:
    """A user's act may be named like another column."""
    return f"label:{act}" if name_key(act) in map(name_key, (*_FIRST, *_LAST)) else act


def _json(value: object) -> str | None:
    return None if value is None else json.dumps(value, ensure_ascii=False)


def _rows(corpus: Corpus) -> Iterator[list[object]]:
    columns = list(_types(corpus))
    headers = {name: _header(name) for name in corpus.codebook.columns}
    givers = {
        labeller.name: {
            "labeller": labeller.name,
            "labeller_kind": labeller.kind,
            "labeller_version": labeller.version,
            "codebook": labeller.codebook,
        }
        for labeller in corpus.labellers
    }
    for selected in corpus:
        shared = _transcript_cells(selected)
        for at in selected.kept:
            cells = shared | _turn_cells(selected, at)
            if final := selected.final.get(at):
                cells |= givers[final.labeller]
                cells |= {headers[n]: shown for n, shown in final.values.items() if n in headers}
                cells["evidence"] = _json(selected.clauses(at) or None)
                cells["evidence_spans"] = _json(final.evidence or None)
            yield [int(v) if isinstance(v, bool) else v for v in map(cells.get, columns)]


def _transcript_cells(selected: Selected) -> dict[str, object]:
    transcript = selected.transcript
    item, fork = transcript.item, transcript.fork
    return transcript.__dict__ | {
        "transcript": transcript.id,
        "item": item.id,
        "task": item.task,
        "question": item.question,
        "gold": item.gold,
        "answer_kind": item.kind,
        "final_answer": transcript.answer,
        "winner": transcript.debate and transcript.debate.winner,
        "fork": fork and fork.transcript,
        "fork_turn": fork and fork.turn,
    }


def _turn_cells(selected: Selected, at: int) -> dict[str, object]:
    turn, item = selected.transcript.turns[at], selected.transcript.item
    answered = turn.answer is not None or turn.gave_up
    temperature = turn.settings.get("temperature")
    return turn.__dict__ | {
        "turn": at,
        "role": turn.part,
        "temperature": float(temperature) if isinstance(temperature, int | float) else None,
        "answer_correct": is_right(item, turn.answer, turn.gave_up) if answered else None,
        "input_tokens": turn.usage and turn.usage.input_tokens,
        "output_tokens": turn.usage and turn.usage.output_tokens,
        "sees": _json(turn.sees),
        "ordered": _json(turn.ordered),
    }


def write_rows(corpus: Corpus, path: Path) -> list[str]:
    types = _types(corpus)
    return write_table(path, list(types), _rows(corpus), types)


def turn_table(store: Store) -> DataFrame:
    from pandas import DataFrame

    corpus = Corpus(store, Filters())
    types = _types(corpus)
    dtypes = {int: "Int64", float: "float64", str: "str"}
    table = DataFrame(_rows(corpus), columns=list(types), dtype=object)
    return table.astype({name: dtypes[kind] for name, kind in types.items()})
