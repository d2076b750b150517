"""The collect stage's entry: check a study file whole, then run it or forecast it."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from ethogram.collect.arms import read_arms
from ethogram.collect.interventions import Marker
from ethogram.collect.plan import Plan, models_of
from ethogram.collect.runner import collect
from ethogram.collect.studyfile import StudyFile
from ethogram.collect.tasks import Task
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
    loaded = [_load(file, task, dry_run) for task in file.keys.tasks]
    plan = Plan(file, arms, [item for items, _ in loaded for item in items])
    tasks = Result([note for _, note in loaded])
    if not dry_run:
        return tasks + collect(plan, folder)
    from ethogram.collect.forecast import forecast  # It alone needs pandas, which is slow to load.

    return tasks + forecast(plan, folder)


def _load(file: StudyFile, task: Task, dry_run: bool) -> tuple[list[Item], str]:
    """A task's items, and a line that shows how they were read."""
    try:
        items = file.items(task)
    except Unavailable as error:
        if not (dry_run and task.limit):
            raise
        # Calls can be counted from the limit alone.
        blank = Item(id="", task=task.label, gold="0", kind="number")
        return [blank] * task.limit, str(error)
    kinds = Counter(item.kind if item.gold else "none" for item in items)
    answers = ", ".join(f"{count:,} {kind}" for kind, count in kinds.most_common())
    short = f" of the {task.limit:,} asked for" if (task.limit or 0) > len(items) else ""
    tags = dict.fromkeys(
        tag for item in items for tag in item.tags if tag not in ("steps", "wrong")
    )
    unseen = f" Not shown to agents: {', '.join(tags)}." if tags else ""
    return items, f"Questions in {task.label}: {len(items):,}{short}. Answers: {answers}.{unseen}"
