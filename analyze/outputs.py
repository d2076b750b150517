"""Writing an analysis into the study's folder, in place of the one before."""

from collections.abc import Mapping

from pandas import DataFrame

from ethogram.analyze.report.cells import latex
from ethogram.analyze.wording import Wording
from ethogram.core.atomic import replacing
from ethogram.core.records import Record
from ethogram.core.store import Store
from ethogram.core.tables import write_frame

MAIN_TABLES = {
    "accuracy": "condition n correct failed no_answer accuracy low high",
    "comparisons": "condition baseline pairs difference low high p p_adjusted",
    "rates": "condition role behaviour count n unknown rate low high",
    "rate_comparisons": "condition baseline behaviour difference low high p p_adjusted",
    "associations": "behaviour estimator n difference low high p p_adjusted note",
    "changes": "condition opportunities changes to_peer wrong_to_right right_to_wrong withdrawn",
    "effects": "condition control pairs difference low high p p_adjusted",
}
"""These exist even when empty. They start with these columns, which are also set in LaTeX."""
_IN_LATEX = MAIN_TABLES | {"behaviour_by_role": "role behaviour count n rate low high"}


class Written(Record):
    """The files of the last analysis, which are the only ones that the next may remove."""

    files: list[str]


def finished(tables: Mapping[str, DataFrame]) -> dict[str, DataFrame]:
    """The tables worth a file, with their columns in order."""
    kept = {}
    for name, table in tables.items():
        first = MAIN_TABLES.get(name, "").split()
        if first or len(table):
            kept[name] = table[[*first, *table.columns.drop(first)]].reset_index(drop=True)
    return kept


def latex_files(tables: Mapping[str, DataFrame], words: Wording) -> dict[str, bytes]:
    return {
        f"tables/{name}.tex": latex(tables[name][columns.split()], words).encode()
        for name, columns in _IN_LATEX.items()
        if len(tables.get(name, ()))
    }


def write_outputs(
    store: Store, tables: Mapping[str, DataFrame], files: Mapping[str, bytes]
) -> list[str]:
    """`files` are by their path in the folder. Returns notes on cells that had to be altered."""
    folder = store.folder
    sheets = {f"tables/{name}.csv": table for name, table in tables.items()}
    earlier = store.document("analysis", Written) or Written(files=[])
    stale = set(earlier.files) - {*sheets, *files}
    for path in [*folder.glob("tables/*"), *folder.glob("figures/*")]:
        if path.relative_to(folder).as_posix() in stale:
            path.unlink()
    store.put_document("analysis", Written(files=[*sheets, *files]))
    notes = [note for name, table in sheets.items() for note in write_frame(folder / name, table)]
    for name, content in files.items():
        with replacing(folder / name) as draft:
            draft.write_bytes(content)
    return notes
