"""The labels that a study offers to learn from."""

from itertools import accumulate
from random import Random
from typing import NamedTuple

from ethogram.core.codebook import Codebook
from ethogram.core.labels import reference, settle
from ethogram.core.store import Store

MOST_TURNS = 20_000
"""More would add little to so small a model, and would not fit in memory."""


class Lesson(NamedTuple):
    """A transcript's known values by turn: people's where they gave one, else the judge's."""

    transcript: str
    item: tuple[str, str]
    values: dict[int, dict[str, bool]]


def read_lessons(store: Store, codebook: Codebook) -> list[Lesson]:
    """People's first, then the judges' in a fixed random order, up to about `MOST_TURNS`."""
    labellers = store.labellers(codebook.version)
    judges = [labeller for labeller in labellers if labeller.kind == "judge"]
    coders = [labeller for labeller in labellers if labeller.kind == "reference"]
    checked: list[Lesson] = []
    judged: list[Lesson] = []
    for transcript, labels in store.labelled(judges + coders):
        known = {at: final.values for at, final in settle(labels, judges, codebook).items()}
        by_people = reference(labels, coders, codebook)
        known |= {at: known.get(at, {}) | given for at, given in by_people.items()}
        if values := {at: v for at, v in known.items() if v and transcript.turns[at].counts}:
            item = transcript.item.task, transcript.item.id
            (checked if by_people else judged).append(Lesson(transcript.id, item, values))
    Random(0).shuffle(judged)
    lessons = checked + judged
    before = accumulate((len(lesson.values) for lesson in lessons), initial=0)
    return [lesson for lesson, count in zip(lessons, before, strict=False) if count < MOST_TURNS]
