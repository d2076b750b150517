"""Taking in filled sheets, and scoring every labeller against all that the study holds."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ethogram.analyze.validation.cases import Cases, gather
from ethogram.analyze.validation.coders import keep_sheets
from ethogram.analyze.validation.filled_sheet import Filled, SheetReader
from ethogram.analyze.validation.sampling import write_key
from ethogram.analyze.validation.scoring import agreement, disagreements, scores
from ethogram.analyze.validation.summary import describe, mean_kappas
from ethogram.core.codebook import study_codebook
from ethogram.core.errors import InputError
from ethogram.core.nouns import counted
from ethogram.core.records import Sample
from ethogram.core.result import Result
from ethogram.core.store import Store
from ethogram.core.tables import write_frame


def validate_study(store: Store, sheets: Sequence[Path]) -> Result:
    notes = _take_in(store, sheets) if sheets else []
    cases = gather(store)
    if not cases.turns:
        raise InputError(
            f"{store.folder} holds no reference labels for its present codebook. Give a filled "
            "sheet with --labels; `ethogram sample` draws one. After a change to the codebook, "
            "give the earlier sheets again."
        )
    scored = scores(cases)
    tables = {
        "scores": scored,
        "means": mean_kappas(scored, cases),
        "agreement": agreement(cases),
        "disagreements": disagreements(cases),
    }
    notes += describe(tables, cases) + _outside_sample(store, cases)
    folder = store.folder / "validation"
    for name, table in tables.items():
        write_frame(folder / f"{name}.csv", table)
    notes.append(f"The full scores and the disagreements to read are in {folder}.")
    unscored = f"No labeller has run yet. Run `ethogram annotate {store.folder}`, then validate."
    return Result(notes, [] if cases.labellers else [unscored], tables)


def _take_in(store: Store, sheets: Sequence[Path]) -> list[str]:
    codebook = study_codebook(store)
    reader = SheetReader(store, codebook)
    files = [reader.read(path) for path in {path.resolve(): path for path in sheets}.values()]
    _check_names(files)
    notes = keep_sheets(store, codebook, files)
    write_key(store)
    return notes + [note for file in files for note in file.notes]


def _check_names(files: Sequence[Filled]) -> None:
    signed = Counter(
        (file.path.stem.casefold(), coder)
        for file in files
        for coder in {entry.coder for entry in file.entries}
    )
    if twice := [name for (name, _), count in signed.items() if count > 1]:
        raise InputError(
            f'Two sheets are named "{twice[0]}", so one would replace the other. '
            'Name each after its coder, or add a column "coder".'
        )


def _outside_sample(store: Store, cases: Cases) -> list[str]:
    sample = store.document("sample", Sample)
    outside = {case.transcript for case in cases.turns} - set(sample.chances) if sample else ()
    note = f"With {counted(len(outside), 'transcript')} from outside the sample, none is weighted."
    return [note] if outside else []
