"""`ethogram export`."""

from collections.abc import Sequence
from pathlib import Path

from ethogram.analyze.export.card import card_of, write_card
from ethogram.analyze.export.convokit import write_convokit
from ethogram.analyze.export.corpus import Corpus, Filters
from ethogram.analyze.export.jsonl import write_jsonl
from ethogram.analyze.export.table import write_rows
from ethogram.core.errors import InputError
from ethogram.core.nouns import counted
from ethogram.core.result import Result
from ethogram.core.store import Store
from ethogram.core.tables import ENDINGS

_WRITERS = {
    ".jsonl": write_jsonl,
    **dict.fromkeys(ENDINGS, write_rows),
    ".convokit": write_convokit,
}


def export_corpus(
    store: Store,
    path: Path,
    *,
    conditions: Sequence[str],
    roles: Sequence[str],
    behaviours: Sequence[str],
) -> Result:
    if path.resolve() in (store.folder.resolve(), (store.folder / "study.db").resolve()):
        raise InputError(f"{path} is the study itself. Name a new file, such as corpus.jsonl.")
    path = path if path.name not in ("", "..") else path.resolve()
    write = _WRITERS.get(path.suffix.lower() or ".convokit")
    if write is None:
        raise InputError(f"{path}: end the name in one of {', '.join(_WRITERS)}.")
    held = path / "utterances.jsonl" if write is write_convokit else path
    if held.is_file() and held.stat().st_size and not card_of(path).exists():
        raise InputError(
            f"{held} exists, and has no data card that marks it as an earlier export. "
            "Name a new file, or delete that one."
        )
    corpus = Corpus(store, Filters(conditions, roles, behaviours))
    notes = write(corpus, path)
    counts = corpus.counts
    if not counts.conditions:
        notes.append("Nothing in the study matches, so the corpus is empty.")
    elif corpus.filters.picks_turns and write is not write_rows:
        notes.append("Transcripts are kept whole. The turns that pass the filters have `match`.")
    card = write_card(corpus, path, notes)
    turns = counted(counts.kinds.total(), "turn")
    transcripts = counted(counts.conditions.total(), "transcript")
    wrote = f"Wrote {turns} of {transcripts} to {path}, and its data card to {card}."
    return Result([wrote, *notes])
