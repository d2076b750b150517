"""Keeping filled sheets in the study, as one set of reference labels for each coder."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ethogram.analyze.validation.draws import note_returns
from ethogram.analyze.validation.filled_sheet import Entry, Filled
from ethogram.core.codebook import Codebook
from ethogram.core.records import Label, Labeller, Record, digest
from ethogram.core.store import Store


class _Sheet(Record):
    """One coder's rows of one file."""

    name: str
    place: str
    """A fingerprint of the file's path."""
    coder: str
    entries: list[Entry]

    def corrects(self, old: "_Sheet") -> bool:
        return self.place == old.place or (self.name, self.coder) == (old.name, old.coder)


class _Sheets(Record):
    sheets: list[_Sheet]


def keep_sheets(store: Store, codebook: Codebook, files: Sequence[Filled]) -> list[str]:
    """A coder's sheets add up, and where two give the same cell the later one holds."""
    document = f"sheets {codebook.version}"
    before = (store.document(document, _Sheets) or _Sheets(sheets=[])).sheets
    new = [sheet for file in files for sheet in _by_coder(file)]
    sheets = [old for old in before if not any(sheet.corrects(old) for sheet in new)] + new
    labelled: set[str] = set()
    for coder in dict.fromkeys(sheet.coder for sheet in before + new):
        labels = _labels(store, [e for s in sheets if s.coder == coder for e in s.entries])
        version = digest([label.plain() for label in labels])[:12]
        name = f"coder:{coder}"
        store.put_labels(
            Labeller(name=name, kind="reference", version=version, codebook=codebook.version),
            labels,
        )
        labelled.update(label.transcript for label in labels)
    store.put_document(document, _Sheets(sheets=sheets))
    note_returns(store, labelled)
    return [
        f'Kept {len(sheet.entries):,} row(s) of the sheet "{sheet.name}" by {sheet.coder}'
        + (", in place of its earlier version." if any(map(sheet.corrects, before)) else ".")
        for sheet in new
    ]


def _by_coder(file: Filled) -> Iterator[_Sheet]:
    name, place = file.path.stem.casefold(), digest(str(file.path.resolve()))
    for coder in dict.fromkeys(entry.coder for entry in file.entries):
        entries = [entry for entry in file.entries if entry.coder == coder]
        yield _Sheet(name=name, place=place, coder=coder, entries=entries)


def _labels(store: Store, entries: Sequence[Entry]) -> list[Label]:
    @lru_cache(maxsize=64)
    def texts(name: str) -> list[str]:
        transcript = store.transcript(name)
        return [digest(turn.text) for turn in transcript.turns] if transcript else []

    merged: defaultdict[tuple[str, int], dict[str, bool]] = defaultdict(dict)
    for entry in entries:
        if entry.text in texts(entry.transcript)[entry.turn : entry.turn + 1]:
            merged[entry.transcript, entry.turn] |= entry.values
    return [Label(transcript=name, turn=turn, values=v) for (name, turn), v in merged.items()]
