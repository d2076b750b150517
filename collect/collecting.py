"""The collect stage's entry: check a study file whole, then run it or forecast it."""

from collections.abc import Callable
from pathlib import Path

from ethogram.collect.arms import read_arms
from ethogram.collect.interventions import Marker
from ethogram.collect.plan import Plan, models_of
from ethogram.collect.runner import collect
from ethogram.collect.studyfile import StudyFile
from ethogram.collect.tasks.published import Unavailable
from ethogram.core.codebook import Codebook
from ethogram.core.records import Item
from ethogram.core.result import Result


def collect_study(
    file: StudyFile, folder: Path, codebook: Codebook, marker: Callable[[], Marker], dry_run: bool
) -> Result:
    arms = read_arms(file, codebook, marker)
    file.check_prices(models_of(arms))
    file.check_ready(models_of(arms), overlook="provider" if dry_run else "")
    items: list[Item] = []
    notes = []
    for task in file.keys.tasks:
        try:
            items += file.items(task)
        except Unavailable as error:
            if not (dry_run and task.limit):
                raise
            # Calls can be counted from the limit alone.
            items += [
                Item(id=str(n), task=task.label, gold="0", kind="number") for n in range(task.limit)
            ]
            notes.append(str(error))
    plan = Plan(file, arms, items)
    if not dry_run:
        return collect(plan, folder)
    from ethogram.collect.forecast import forecast  # It alone needs pandas, which is slow to load.

    return forecast(plan, folder) + Result(notes)
