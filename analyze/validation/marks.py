"""What the cells of a filled sheet mean."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ethogram.analyze.validation.sheet_words import sheet_words
from ethogram.core.codebook import Codebook
from ethogram.core.errors import InputError
from ethogram.core.nouns import counted
from ethogram.core.spelling import fold, narrow
from ethogram.core.tables import Row

_NEARLY_ALL = 0.9


class Marks(NamedTuple):
    """One row, by act or behaviour."""

    values: dict[str, bool]
    empty: list[str]
    checked: bool
    crossed: bool

    def completed(self, codebook: Codebook) -> "Marks":
        """A checked row's empty cells mean no, but for a behaviour one of whose acts is marked."""
        if not self.checked:
            return self
        implied = codebook.with_behaviours(self.values)
        values = self.values | {name: implied.get(name, False) for name in self.empty}
        return self._replace(values=values, empty=[])


def typed(cell: str) -> str:
    """
    >>> typed(" １.0 "), typed("Yes")
    ('1', 'yes')
    """
    return re.sub(r"(?<=\d)[.,]0+$", "", fold(narrow(cell)).strip())


@cache
def _meanings() -> dict[str, bool | None]:
    words = sheet_words()
    meanings = ((words.yes, True), (words.no, False), ([*words.unknown, *words.blanks, ""], None))
    return {word: meaning for listed, meaning in meanings for word in listed}


def read_marks(row: Row, codebook: Codebook) -> Marks:
    cells = {name: typed(row.cells[name]) for name in codebook.columns if name in row.cells}
    cells = {name: "" if cell in sheet_words().blanks else cell for name, cell in cells.items()}
    checked = typed(row.cells.get("checked", ""))
    checked = "1" if checked in sheet_words().done else checked
    for name, cell in [*cells.items(), ("checked", checked)]:
        if cell not in _meanings():
            raise InputError(
                f'{row.place}, column "{name}": "{row.cells[name][:40]}" is neither yes nor no. '
                "Write 1 or 0, or ? where it is unknown."
            )
    values = {name: said for name, cell in cells.items() if (said := _meanings()[cell]) is not None}
    implied = codebook.with_behaviours({act: values[act] for act in codebook.acts if act in values})
    if clash := [name for name in values if implied.get(name, values[name]) != values[name]]:
        raise InputError(
            f'{row.place}, column "{clash[0]}": this contradicts the cells of its acts. '
            "Correct one or the other, or remove the column."
        )
    crossed = any(cell in sheet_words().crosses for cell in cells.values())
    empty = [name for name in cells if not cells[name]]
    return Marks(values, empty, bool(_meanings()[checked]), crossed)


def check_crosses(sheet: str, rows: Sequence[Marks]) -> None:
    """A cross ticks a box for some people, and says no for others."""
    said = {value for row in rows for value in row.values.values()}
    if len(said) == 1 and any(row.crossed for row in rows):
        raise InputError(
            f"{sheet}: a cross may mean yes or no, and here every cell would mean the same. "
            "Write 1 for yes and 0 for no."
        )


def check_empty_cells(sheet: str, rows: Sequence[Marks]) -> list[str]:
    """Refuses a sheet whose empty cells seem to mean no: as unknown, they hide false alarms."""
    used = {name for row in rows for name in row.values}
    empty = [len(used.intersection(row.empty)) for row in rows]
    noes = [sum(not value for value in row.values.values()) for row in rows]
    shown = [at for at, row in enumerate(rows) if any(row.values.values())]
    only_yes = [at for at in shown if empty[at] and not noes[at]]
    fix = (
        'If empty means no, put 0 there, or put 1 in a column "checked" in every row that was '
        "read, also where it shows no act."
    )
    if (any(empty) and not any(noes)) or len(only_yes) > _NEARLY_ALL * len(shown):
        raise InputError(
            f"{sheet} marks the acts that occur and leaves the other cells empty. An empty cell "
            f"means unknown, so the scores would be too high. {fix}"
        )
    note = f"Left out of {sheet}, as unknown: {counted(sum(empty), 'empty cell')}. {fix}"
    return [note] if any(empty) else []
