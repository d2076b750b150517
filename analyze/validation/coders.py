"""Keeping filled sheets in the study, as one set of reference labels for each coder."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ethogram.analyze.validation.draws import note_returns
from ethogram.analyze.validation.filled_sheet import Entry, Filled
from ethogram.core.codebook import Codebook
from ethogram.core.labels import as_coded
from ethogram.core.nouns import counted
from ethogram.core.records import Label, Labeller, Record, digest
from ethogram.core.store import Store

_PREFIX = "coder:"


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
    before += _imported(store, codebook, {sheet.coder for sheet in before})
    new = [sheet for file in files for sheet in _by_coder(file)]
    standing = [old for old in before if not any(sheet.corrects(old) for sheet in new)]
    sheets = standing + new
    labelled: set[str] = set()
    for coder in dict.fromkeys(sheet.coder for sheet in before + new):
        labels = _labels(store, codebook, [sheet for sheet in sheets if sheet.coder == coder])
        version = digest([label.plain() for label in labels])[:12]
        name = _PREFIX + coder
        store.put_labels(
            Labeller(name=name, kind="reference", version=version, codebook=codebook.version),
            labels,
        )
        labelled.update(label.transcript for label in labels)
    store.put_document(document, _Sheets(sheets=sheets))
    note_returns(store, labelled)
    kept = [
        f'Kept {counted(len(sheet.entries), "row")} of the sheet "{sheet.name}" by {sheet.coder}'
        + (", in place of its earlier version." if any(map(sheet.corrects, before)) else ".")
        for sheet in new
    ]
    others = dict.fromkeys(old.coder for old in standing)
    return kept + [
        f'"{sheet.coder}" counts as another coder than "{other}". If this sheet corrects theirs, '
        f'add a column "coder" that says {other}, and give it again.'
        for sheet in new
        for other in others
        if re.match(rf"{re.escape(other)}[\W_\d]", sheet.coder)
    ]


def _imported(store: Store, codebook: Codebook, known: set[str]) -> Iterator[_Sheet]:
    """Labels that came along with an import have no file, and count as a sheet of their own."""
    for labeller in store.labellers(codebook.version):
        coder = labeller.name.removeprefix(_PREFIX)
        if coder != labeller.name and coder not in known:
            entries = [
                Entry.of(coder, transcript.id, at, transcript.turns[at], label.values)
                for transcript, labels in store.labelled([labeller])
                for at, label in labels[labeller.name].items()
            ]
            yield _Sheet(name="", place="", coder=coder, entries=entries)


def _by_coder(file: Filled) -> Iterator[_Sheet]:
    name, place = file.path.stem.casefold(), digest(str(file.path.resolve()))
    for coder in dict.fromkeys(entry.coder for entry in file.entries):
        entries = [entry for entry in file.entries if entry.coder == coder]
        yield _Sheet(name=name, place=place, coder=coder, entries=entries)


def _labels(store: Store, codebook: Codebook, sheets: Sequence[_Sheet]) -> list[Label]:
    @lru_cache(maxsize=64)
    def texts(name: str) -> list[str]:
        transcript = store.transcript(name)
        return [digest(turn.text) for turn in transcript.turns] if transcript else []

    merged: defaultdict[tuple[str, int], dict[str, bool]] = defaultdict(dict)
    for entry in (entry for sheet in sheets for entry in sheet.entries):
        if entry.text in texts(entry.transcript)[entry.turn : entry.turn + 1]:
            merged[entry.transcript, entry.turn] |= entry.values
    columns = {column for values in merged.values() for column in values}
    return [
        Label(transcript=name, turn=turn, values=as_coded(values, codebook, columns))
        for (name, turn), values in merged.items()
    ]
