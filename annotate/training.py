"""Fitting a labeller on a study's own judged or reference labels."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ethogram.annotate.builtin import Builtin, Reading
from ethogram.annotate.fitting import Problem
from ethogram.annotate.labelling import builtin_for, label_study
from ethogram.annotate.lessons import Lesson, read_lessons
from ethogram.annotate.linear import Features, Linear
from ethogram.annotate.trained import Trained, correct, study_features
from ethogram.annotate.training_scores import Trial, score_notes, score_table
from ethogram.core.codebook import Codebook, builtin_codebook, study_codebook
from ethogram.core.errors import InputError
from ethogram.core.records import Labeller, digest
from ethogram.core.result import Result
from ethogram.core.store import Store

FOLDS = 5
FEWEST, FEWEST_BUILTIN = 3, 8
"""An act is fitted if so many turns show it, and so many do not, whichever fold is left out.

A built-in act needs more, since a model fitted on a handful does worse than the one it replaces.
"""
_LOOSENESS = 2.0
_YES = 1.5
"""The weight of a turn that shows an act. Most acts are rare, and would be missed at even odds."""
_HOW = "Label more with `ethogram annotate --judge MODEL`, or with `sample` and `validate`."


def train_study(store: Store) -> Result:
    """Fits and stores the model, scores it across items, and labels every turn with it."""
    codebook = study_codebook(store)
    builtin = builtin_for(codebook.model_dump_json())
    lessons = read_lessons(store, codebook)
    items = dict.fromkeys(lesson.item for lesson in lessons)
    fold_of = {item: place % FOLDS for place, item in enumerate(items)}
    folds = np.array([fold_of[lesson.item] for lesson in lessons for _ in lesson.values])
    known = [values for lesson in lessons for values in lesson.values.values()]
    if not (outputs := _outputs(known, folds, codebook)):
        raise InputError(
            f"{store.folder} has judged or reference labels for {len(known):,} turns of "
            f"{len(items):,} items, which is too few to learn any act from. {_HOW}"
        )
    problem = Problem(_rows(store, lessons, builtin), outputs, _targets(known, outputs))
    model = problem.fit(folds >= 0, _LOOSENESS)
    # A turn that a model was fitted on would flatter it in `validate`, so these turns are labelled
    # by a model that saw nothing of their item.
    without = {fold: problem.fit(folds != fold, _LOOSENESS) for fold in set(fold_of.values())}
    trials = [
        trial
        for lesson in lessons
        for trial in _trials(store, lesson, without[fold_of[lesson.item]], builtin, codebook)
    ]
    version = digest(model.plain(), builtin.version)[:12]
    labeller = Labeller(name="trained", kind="trained", version=version, codebook=codebook.version)
    store.put_labels(labeller, (trial.trained for trial in trials))
    store.put_document("trained", Trained(labeller=labeller, builtin=builtin.version, model=model))

    table = score_table(trials, outputs, codebook)
    notes = [f"Fitted on {len(known):,} turns of {len(items):,} items.", *score_notes(table)]
    if left := [act for act in codebook.acts if act not in outputs]:
        notes.append(
            f"Too few examples of {', '.join(left)}: these keep the built-in labels. {_HOW}"
        )
    return Result(notes, tables={"training": table}) + label_study(store, codebook)


def _outputs(
    known: Sequence[Mapping[str, bool]], folds: NDArray[np.int_], codebook: Codebook
) -> list[str]:
    """The acts with enough examples, and each such behaviour that has none of those acts."""
    targets = _targets(known, codebook.columns)
    counts = [
        (sign * targets[folds != fold] > 0).sum(axis=0) for fold in range(FOLDS) for sign in (1, -1)
    ]
    enough = [
        name
        for name, least in zip(codebook.columns, np.min(counts, axis=0), strict=True)
        if least >= (FEWEST_BUILTIN if name in builtin_codebook().columns else FEWEST)
    ]
    return [
        name
        for name in enough
        if name in codebook.acts or set(enough).isdisjoint(codebook.behaviours[name].acts)
    ]


def _targets(known: Sequence[Mapping[str, bool]], outputs: Sequence[str]) -> NDArray[np.float64]:
    weights = {True: _YES, False: -1.0, None: 0.0}
    rows = [[weights[values.get(name)] for name in outputs] for values in known]
    return np.array(rows).reshape(len(known), len(outputs))


def _read(store: Store, lesson: Lesson, builtin: Builtin) -> Iterator[tuple[int, Reading | None]]:
    """Read afresh for each use, since readings are too large to keep."""
    transcript = store.transcript(lesson.transcript)
    readings = builtin.read(transcript) if transcript else {}
    return ((at, readings.get(at)) for at in lesson.values)


def _rows(store: Store, lessons: Sequence[Lesson], builtin: Builtin) -> Iterator[Features]:
    for lesson in lessons:
        for _, reading in _read(store, lesson, builtin):
            yield study_features(reading) if reading else {"@nothing said": 2.0}


def _trials(
    store: Store, lesson: Lesson, model: Linear, builtin: Builtin, codebook: Codebook
) -> Iterator[Trial]:
    for at, reading in _read(store, lesson, builtin):
        label = builtin.label_turn(lesson.transcript, at, reading)
        yield Trial(lesson.values[at], label, correct(label, reading, model, builtin, codebook))
