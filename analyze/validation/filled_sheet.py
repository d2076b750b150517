"""Reading a sheet as people return it."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from opencc import OpenCC

from ethogram.analyze.validation.marks import (
    Marks,
    check_crosses,
    check_empty_cells,
    read_marks,
    typed,
)
from ethogram.analyze.validation.sheet_words import sheet_id, sheet_words
from ethogram.core.codebook import Codebook
from ethogram.core.errors import InputError
from ethogram.core.records import Record, Turn, digest
from ethogram.core.spelling import narrow
from ethogram.core.store import Store
from ethogram.core.tables import Row, read_table

_FAULTS_SHOWN = 10


class Entry(Record):
    coder: str
    transcript: str
    turn: int
    text: str
    """A fingerprint of the turn's text, which shows if it is replaced later."""
    values: dict[str, bool]

    @classmethod
    def of(cls, coder: str, name: str, at: int, turn: Turn, values: dict[str, bool]) -> "Entry":
        return cls(coder=coder, transcript=name, turn=at, text=digest(turn.text), values=values)


class Filled(NamedTuple):
    path: Path
    entries: list[Entry]
    notes: list[str]


class _Line(NamedTuple):
    row: Row
    transcript: str
    number: int
    turn: Turn
    marks: Marks


class SheetReader:
    def __init__(self, store: Store, codebook: Codebook) -> None:
        self._codebook = codebook
        self._transcript = lru_cache(maxsize=64)(store.transcript)
        self._ids: dict[str, str] = {}
        for transcript in store.transcripts():
            self._ids[sheet_id(transcript)] = self._ids[transcript.id] = transcript.id

    def read(self, path: Path) -> Filled:
        """Raises `InputError` with the cells that cannot be read."""
        faults: list[InputError] = []
        lines, blank = [], []
        for row in read_table(path, self._headers(), ["transcript", "turn"], faults.append):
            try:
                marks = read_marks(row, self._codebook)
                if marks.values or marks.checked:
                    lines.append(self._line(row, marks))
                elif row.cells.get("kind", "speech") == "speech":
                    blank.append(marks)
            except InputError as fault:
                faults.append(fault)
            if len(faults) >= _FAULTS_SHOWN:
                break
        if faults:
            raise InputError("\n".join([*map(str, faults), "Nothing was stored."]))
        if not any(line.marks.values for line in lines):
            raise InputError(
                f"{path} holds no labels. Put 1 or 0 in columns that are headed by acts or "
                f"behaviours: {', '.join(self._codebook.columns)}."
            )
        spoken = [line.marks for line in lines if line.turn.counts]
        notes = check_empty_cells(str(path), spoken + blank) + self._misspelt(path, lines[0].row)
        check_crosses(str(path), spoken)
        return Filled(path, list(_entries(path, lines)), notes)

    def _headers(self) -> dict[str, list[str]]:
        named = self._codebook.acts | self._codebook.behaviours
        headers = sheet_words().headers | {
            name: [part.zh, f"{name} {part.zh}", f"{part.zh} {name}"] if part.zh else []
            for name, part in named.items()
        }
        traditional = OpenCC("s2tw").convert
        return {field: [*names, *map(traditional, names)] for field, names in headers.items()}

    def _line(self, row: Row, marks: Marks) -> _Line:
        name, number = row.cells["transcript"], typed(row.cells["turn"])
        known = self._ids.get(name) or self._ids.get(name.strip()) or self._ids.get(typed(name))
        transcript = self._transcript(known) if known else None
        if transcript is None:
            raise InputError(
                f'{row.place}, column "transcript": this study has no transcript "{name[:80]}". '
                "Restore the id, and check that the sheet is for this study."
            )
        if not (number.isdecimal() and len(number) < 10 and int(number) < len(transcript.turns)):
            raise InputError(
                f'{row.place}, column "turn": "{number[:40]}" is not a turn of {name}. '
                f"Its turns count from 0 to {len(transcript.turns) - 1}."
            )
        turn = transcript.turns[int(number)]
        # A tick that is dragged down over context rows must not make easy negatives of them.
        marks = marks.completed(self._codebook) if turn.counts else marks
        return _Line(row, transcript.id, int(number), turn, marks)

    def _misspelt(self, path: Path, row: Row) -> list[str]:
        absent = [name for name in self._codebook.columns if name not in row.cells]
        return [
            f'In {path}, the column "{header}" is ignored. Did you mean "{near[0]}"?'
            for header in row.cells
            if header not in self._codebook.columns
            and (near := get_close_matches(header.casefold(), absent, n=1, cutoff=0.75))
        ]


def _coder(name: str) -> str:
    return " ".join(narrow(name).casefold().split()).strip(".。")


def _entries(path: Path, lines: list[_Line]) -> Iterator[Entry]:
    """A coder's name need stand only once where the sheet has no other."""
    named = [_coder(line.row.cells.get("coder", "")) for line in lines]
    coders = set(filter(None, named)) or {_coder(path.stem)}
    seen: dict[tuple[str, str, int], dict[str, bool]] = {}
    for name, (row, transcript, number, turn, marks) in zip(named, lines, strict=True):
        if not name and len(coders) > 1:
            raise InputError(f'{row.place}, column "coder": say who labelled this row.')
        coder = name or min(coders)
        earlier = seen.setdefault((coder, transcript, number), {})
        if clash := [
            act for act, value in marks.values.items() if earlier.get(act, value) != value
        ]:
            raise InputError(
                f'{row.place}, column "{clash[0]}": an earlier row labels this turn otherwise. '
                'Remove one of them, or tell them apart in a column "coder".'
            )
        earlier |= marks.values
        if marks.values:
            yield Entry.of(coder, transcript, number, turn, marks.values)
