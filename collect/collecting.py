"""The collect stage's entry: check a study file whole, then run it or forecast it."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from ethogram.collect.arms import read_arms
from ethogram.collect.interventions import Marker
from ethogram.collect.items import Items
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
    with closing(Items()) as items:
        tasks = Result([_load(file, task, items, dry_run) for task in file.keys.tasks])
        plan = Plan(file, arms, items)
        if not dry_run:
            return tasks + collect(plan, folder)
        from ethogram.collect.forecast import forecast  # It alone needs pandas, which loads slowly.

        return tasks + forecast(plan, folder)


def _load(file: StudyFile, task: Task, items: Items, dry_run: bool) -> str:
    """Adds a task's items, and gives a line that shows how they were read."""
    kinds = Counter[str | None]()
    tags: dict[str, None] = {}
    figures = None
    try:
        for item in file.items(task):
            items.add(item)
            kinds[item.kind if item.gold else "none"] += 1
            if item.kind == "text" and any(map(str.isdigit, item.gold or "")):
                figures = item.gold
            tags |= dict.fromkeys(tag for tag in item.tags if tag not in ("steps", "wrong"))
    except Unavailable as error:
        if not (dry_run and task.limit):
            raise
        for _ in range(task.limit):  # Calls can be counted from the limit alone.
            items.add(Item(id="", task=task.label, gold="0", kind="number"))
        return str(error)
    answers = ", ".join(f"{count:,} {kind}" for kind, count in kinds.most_common())
    short = f" of the {task.limit:,} asked for" if (task.limit or 0) > kinds.total() else ""
    unseen = f" Not shown to agents: {', '.join(tags)}." if tags else ""
    line = f"Questions in {task.label}: {kinds.total():,}{short}. Answers: {answers}.{unseen}"
    if tags and kinds.keys() == {"none"}:
        line += ' Nothing will be graded. If a column holds the answers, head it "answer".'
    if figures and (kinds["number"] or "=" in figures):
        line += (
            f' A text answer, such as "{figures[:40]}", must be matched word for word. If it is '
            'meant as a number, write the number alone, or set kind = "number".'
        )
    return line
