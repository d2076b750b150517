"""The steps that join two stages, or choose between parts of one.

Stages are imported on use, since their libraries take seconds to load.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pydantic import ValidationError

from ethogram.core.codebook import Codebook, builtin_codebook, study_codebook
from ethogram.core.errors import InputError
from ethogram.core.models.model import Model
from ethogram.core.result import Result
from ethogram.core.store import open_store

if TYPE_CHECKING:
    from ethogram.collect.studyfile import StudyFile


class Judging(NamedTuple):
    model: Model
    share: float = 1.0
    write_batch: Path | None = None
    read_batch: Path | None = None


def collect(folder: Path, file: StudyFile, dry_run: bool) -> Result:
    """Interventions need a labeller, which is handed in because stages share no code."""
    from ethogram.collect.collecting import collect_study
    from ethogram.collect.interventions import Marker

    book = _read_codebook(file.codebook) or builtin_codebook()

    @cache
    def marker() -> Marker:
        from ethogram.annotate.builtin import Builtin
        from ethogram.annotate.segmentation import clauses

        labeller = Builtin(book)
        return Marker(labeller.version, labeller.label, clauses)

    return collect_study(file, folder, book, marker, dry_run)


def annotate(
    folder: Path,
    codebook: Path | None = None,
    judging: Judging | None = None,
    *,
    dry_run: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Result:
    from ethogram.annotate.judge import check_judging, judge_study
    from ethogram.annotate.labelling import label_study

    if judging:
        check_judging(*judging, dry_run)
    with open_store(folder, write=not dry_run) as store:
        book = _read_codebook(codebook) or study_codebook(store)
        result = Result() if dry_run else label_study(store, book, jobs, scheduler)
        if codebook is None and book != builtin_codebook():
            result.notes.append(
                "The study's copy of your codebook was used. After editing the file, give it again "
                "with --codebook."
            )
        if judging is None:
            return Result(["Without a judge, no call is made."]) if dry_run else result
        return result + judge_study(
            store,
            book,
            judging.model,
            share=judging.share,
            write_batch=judging.write_batch,
            read_batch=judging.read_batch,
            dry_run=dry_run,
        )


def judge_model(name: str, base_url: str | None, api_key_env: str | None) -> Model:
    try:
        return Model(name=name, base_url=base_url, api_key_env=api_key_env)
    except ValidationError as error:
        fault = error.errors()[0]
        option = str(fault["loc"][0]).replace("name", "judge").replace("_", "-")
        raise InputError(f"--{option}: {fault['msg'].removeprefix('Value error, ')}") from None


def _read_codebook(path: Path | None) -> Codebook | None:
    if path is None:
        return None
    from ethogram.annotate.codebooks import read_codebook

    return read_codebook(path)
