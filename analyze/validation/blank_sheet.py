"""The blind sheet that people fill in."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

from ethogram.analyze.validation.sheet_words import sheet_id, sheet_words
from ethogram.core.atomic import replacing
from ethogram.core.blinding import Blind
from ethogram.core.codebook import Codebook
from ethogram.core.records import Transcript
from ethogram.core.tables import write_table

_WIDTHS = {
    "transcript": 15, "turn": 5, "question": 28, "speaker": 14, "kind": 8, "sees": 7, "text": 80,
}  # fmt: skip
_GUIDE_WIDTHS = {"act": 12, "zh": 12, "behaviour": 14, "definition": 60, "yes": 45, "no": 45}
_CONTEXT = "context"
_WRAPPED = Alignment(wrap_text=True, vertical="top")
_GREY = PatternFill("solid", fgColor="E7E7E7")


def write_sheet(
    path: Path, transcripts: Sequence[Transcript], codebook: Codebook, conditions: frozenset[str]
) -> list[str]:
    marks = [*codebook.acts, "checked"]
    rows = (
        [*row, *[None] * len(marks)]
        for transcript in transcripts
        for row in _rows(transcript, Blind(transcript, conditions))
    )
    notes = write_table(path, [*_WIDTHS, *marks], rows)
    if path.suffix.lower() == ".xlsx":
        book = load_workbook(path)
        _dress(book.active, codebook)
        _add_guide(book.create_sheet("codebook"), codebook)
        with replacing(path) as draft:
            book.save(draft)
    return notes


def write_guide(path: Path, codebook: Codebook) -> None:
    write_table(path, list(_GUIDE_WIDTHS), _guide(codebook))


def _rows(transcript: Transcript, blind: Blind) -> Iterator[list[object]]:
    name = sheet_id(transcript)
    for number, turn in enumerate(transcript.turns):
        question = None if number else blind.text(transcript.item.question)
        sees = None
        if turn.sees is not None and len(set(turn.sees)) < number:
            sees = " ".join(f"#{seen}" for seen in sorted(turn.sees)) or "none"
        kind = "speech" if turn.counts else _CONTEXT
        speaker = blind.speaker(turn.speaker)
        yield [name, number, question, speaker, kind, sees, blind.text(turn.text)]


def _guide(codebook: Codebook) -> Iterator[list[str]]:
    for name, act in codebook.acts.items():
        behaviours = ", ".join(b for b, parts in codebook.behaviours.items() if name in parts.acts)
        yield [name, act.zh, behaviours, act.definition, "\n".join(act.yes), "\n".join(act.no)]
    yield from (["", "", "", line, "", ""] for line in sheet_words().guide)


def _dress(sheet: Any, codebook: Codebook) -> None:
    sheet.title = "labels"
    _lay_out(sheet, _WIDTHS)
    sheet.row_dimensions[1].height = 64
    for cell in sheet[1][len(_WIDTHS) :]:
        cell.alignment = Alignment(text_rotation=90, horizontal="center")
        if act := codebook.acts.get(cell.value):
            cell.comment = Comment(_legal(f"{act.zh}\n{act.definition}"), "ethogram", 120, 300)
    for row in sheet.iter_rows(min_row=2):
        named = dict(zip(_WIDTHS, row, strict=False))
        for cell in row if named["turn"].value == 0 else ():
            cell.border = Border(top=Side("medium"))
        for cell in row if named["kind"].value == _CONTEXT else ():
            cell.fill = _GREY


def _add_guide(sheet: Any, codebook: Codebook) -> None:
    for row in [list(_GUIDE_WIDTHS), *_guide(codebook)]:
        sheet.append([_legal(text) for text in row])
        for cell in sheet[sheet.max_row]:
            cell.data_type = "s"  # A user's example may open with "=".
    _lay_out(sheet, _GUIDE_WIDTHS)


def _lay_out(sheet: Any, widths: dict[str, int]) -> None:
    sheet.freeze_panes = "A2"
    for header, *cells in sheet.iter_cols():
        header.font = Font(bold=True)
        sheet.column_dimensions[header.column_letter].width = widths.get(header.value, 4)
        for cell in cells:
            cell.alignment = _WRAPPED


def _legal(text: str) -> str:
    return str(ILLEGAL_CHARACTERS_RE.sub(" ", text))
