"""JSON Lines, which holds everything and imports again without loss."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ethogram.analyze.export.corpus import Corpus, Selected
from ethogram.core.atomic import replacing
from ethogram.core.exchange import Design, Reading, entry_of
from ethogram.core.records import About, Sample

_ALWAYS = ("id", "item", "condition", "question", "gold", "correct")
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def json_line(value: object) -> str:
    """Readable Chinese, and none of the characters that some readers take for a line's end."""
    line = json.dumps(value, ensure_ascii=False)
    for code, escape in _LINE_BREAKS.items():
        line = line.replace(chr(code), escape)
    return f"{line}\n"


def write_jsonl(corpus: Corpus, path: Path) -> list[str]:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.writelines(map(json_line, lines(corpus)))
    return []


def lines(corpus: Corpus) -> Iterator[dict[str, Any]]:
    store, wanted = corpus.store, corpus.filters.conditions
    sample = store.document("sample", Sample) or Sample(chances={})
    design: Design | None = Design(
        conditions=[c for c in store.conditions() if not wanted or c.name in wanted],
        codebook=corpus.codebook if corpus.labellers else None,
        about=store.document("about", About),
    )
    for selected in corpus:
        transcript = selected.transcript
        entry = entry_of(
            transcript,
            source=transcript.source or "study.db",
            readings=[
                Reading(labeller=labeller, labels=list(selected.labels[labeller.name].values()))
                for labeller in corpus.labellers
            ],
            sampled=sample.chances.get(transcript.id),
            study=design,
        )
        design = None
        always = {name: getattr(entry, name) for name in _ALWAYS}
        line: dict[str, Any] = always | entry.plain()
        for at, turn in enumerate(line["turns"]):
            turn |= _plain_labels(selected, at, corpus)
        yield line


def _plain_labels(selected: Selected, at: int, corpus: Corpus) -> dict[str, object]:
    """What a reader without ethogram wants to find on the turn itself."""
    turn = selected.transcript.turns[at]
    plain: dict[str, object] = {"kind": turn.kind}
    if final := selected.final.get(at):
        plain["labels"] = {name: int(shown) for name, shown in final.values.items()}
        plain["labeller"] = final.labeller
        plain["evidence"] = selected.clauses(at)
    if corpus.filters.picks_turns:
        plain["match"] = corpus.filters.keeps(turn, final)
    return plain
