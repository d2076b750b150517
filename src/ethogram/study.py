"""The public API: a study's folder, and the steps that work on it.

Each step imports its stage when it is called, since the stages' libraries take seconds to load.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import ethogram.steps as steps
from ethogram.collect.example import prepare_example, refuse_example
from ethogram.core.errors import InputError
from ethogram.core.result import Result
from ethogram.core.store import open_store

if TYPE_CHECKING:
    from pandas import DataFrame

AnyPath = str | PathLike[str]


def _path(path: AnyPath) -> Path:
    return Path(path).expanduser()


def _optional_path(path: AnyPath | None) -> Path | None:
    return None if path is None else _path(path)


def _names(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


class Study:
    """A folder with one `study.db`, made by the first `collect` or `import_logs`.

    Bad input raises `InputError`, and a run that cannot go on `EthogramError`. Work that is done
    in part returns a `Result` whose `problems` say what is left. The same call then resumes.
    """

    def __init__(self, dir: AnyPath) -> None:
        self.dir = _path(dir)

    def __repr__(self) -> str:
        return f"Study({str(self.dir)!r})"

    def example(self, *, language: str = "en") -> Result:
        """Annotates and analyzes the example study in this language. It needs no model."""
        from ethogram.collect.importing import import_logs

        transcripts = prepare_example(self.dir, language)
        import_logs(self.dir, [transcripts], condition=None, columns={}, regrade=False)
        steps.annotate(self.dir)
        return self.analyze(language=language)

    def run(self, study: AnyPath) -> Result:
        """Collects, annotates and analyzes a study file or a preset, and writes `corpus.jsonl`."""
        from ethogram.collect.studyfile import StudyFile

        refuse_example(self.dir)
        file = StudyFile(_path(study))
        file.check_ready([file.judge] if file.judge else [])
        judging = steps.Judging(file.judge, file.keys.annotate.share) if file.judge else None
        result = steps.collect(self.dir, file, dry_run=False)
        result += steps.annotate(self.dir, file.codebook, judging)
        result += self.export(self.dir / "corpus.jsonl")
        return result + self.analyze(language=file.keys.language.removesuffix("-Hant"))

    def collect(self, study: AnyPath, *, dry_run: bool = False) -> Result:
        """Makes the transcripts that a study file or a preset calls for and the folder lacks."""
        from ethogram.collect.studyfile import StudyFile

        if not dry_run:
            refuse_example(self.dir)
        return steps.collect(self.dir, StudyFile(_path(study)), dry_run)

    def import_logs(
        self,
        *paths: AnyPath | Iterable[AnyPath],
        condition: str | None = None,
        columns: Mapping[str, str] | None = None,
        regrade: bool = False,
    ) -> Result:
        """Reads transcripts made elsewhere, from files and folders of any known format.

        `columns` names a table's own headers, such as `{"speaker": "who"}`. `regrade` grades
        from the gold answer even where the publisher gave a grade.
        """
        from ethogram.collect.importing import import_logs

        refuse_example(self.dir)
        groups = ([path] if isinstance(path, str | PathLike) else path for path in paths)
        found = [_path(path) for group in groups for path in group]
        return import_logs(
            self.dir, found, condition=condition, columns=columns or {}, regrade=regrade
        )

    def annotate(
        self,
        *,
        codebook: AnyPath | None = None,
        judge: str | None = None,
        base_url: str | None = None,
        api_key_env: str | None = None,
        share: float = 1.0,
        write_batch: AnyPath | None = None,
        read_batch: AnyPath | None = None,
        dry_run: bool = False,
        jobs: int = 1,
        scheduler: str | None = None,
    ) -> Result:
        """Labels every speech turn with the built-in labeller, and with a judge if one is named.

        `codebook` adds the user's own acts and behaviours, and stays with the study. `share` is
        the part of the transcripts to judge. The two batch files stand in for live calls.
        The built-in labeller runs in `jobs` processes, or on the Dask cluster at `scheduler`.
        """
        judging = None
        if judge is not None:
            model = steps.judge_model(judge, base_url, api_key_env)
            batches = _optional_path(write_batch), _optional_path(read_batch)
            judging = steps.Judging(model, share, *batches)
        elif base_url or api_key_env or write_batch or read_batch or share != 1:
            raise InputError("These options are for a judge. Name its model with --judge.")
        book = _optional_path(codebook)
        return steps.annotate(
            self.dir, book, judging, dry_run=dry_run, jobs=jobs, scheduler=scheduler
        )

    def sample(
        self, file: AnyPath, *, turns: int = 200, seed: int = 0, behaviour: str | Sequence[str] = ()
    ) -> Result:
        """Draws whole transcripts, with about this many turns, as a blind sheet for people.

        With `behaviour`, the sheet asks only about those behaviours or acts.
        """
        from ethogram.analyze.validation.sampling import draw_sheet

        with open_store(self.dir, write=True) as store:
            return draw_sheet(
                store, _path(file), turns=turns, seed=seed, behaviours=_names(behaviour)
            )

    def validate(self, labels: AnyPath | Sequence[AnyPath] = ()) -> Result:
        """Keeps filled sheets in the study, and scores each labeller against all that it holds."""
        from ethogram.analyze.validation.validating import validate_study

        sheets = [labels] if isinstance(labels, str | PathLike) else labels
        with open_store(self.dir, write=True) as store:
            return validate_study(store, [_path(sheet) for sheet in sheets])

    def train(self) -> Result:
        """Fits the small model on this study's judged or reference labels, and labels the rest."""
        from ethogram.annotate.training import train_study

        with open_store(self.dir, write=True) as store:
            return train_study(store)

    def analyze(self, *, baseline: str | None = None, language: str = "en") -> Result:
        """Writes `report.html`, `tables/` and `figures/`, and returns the tables and figures."""
        from ethogram.analyze.analysis import analyze_study

        with open_store(self.dir, write=True) as store:
            return analyze_study(store, baseline=baseline, language=language)

    def export(
        self,
        file: AnyPath,
        *,
        condition: str | Sequence[str] = (),
        role: str | Sequence[str] = (),
        behaviour: str | Sequence[str] = (),
    ) -> Result:
        """Writes the corpus in the format of the file's ending, and a data card beside it."""
        from ethogram.analyze.export import export_corpus

        with open_store(self.dir) as store:
            return export_corpus(
                store,
                _path(file),
                conditions=_names(condition),
                roles=_names(role),
                behaviours=_names(behaviour),
            )

    def turns(self) -> DataFrame:
        """One row a turn, with its final labels: the table that `export` writes."""
        from ethogram.analyze.export import turn_table

        with open_store(self.dir) as store:
            return turn_table(store)
