"""From the store to the report, in one direction: frames, answers, figures, page."""

from dataclasses import replace

from pandas import DataFrame

from ethogram.analyze.figures.catalogue import draw_figures
from ethogram.analyze.frames.frames import Frames
from ethogram.analyze.frames.plan import planned
from ethogram.analyze.frames.reading import read_frames
from ethogram.analyze.outputs import finished, latex_files, write_outputs
from ethogram.analyze.questions import (
    ablations,
    accuracy,
    associations,
    behaviour,
    changes,
    corrected,
    costs,
    debates,
    effects,
    emergence,
    pressure,
    reviews,
    scatter,
    speakers,
    temperature,
    trust,
)
from ethogram.analyze.questions.answers import Answer, Sentence, say
from ethogram.analyze.report.browser import Shelf
from ethogram.analyze.report.methods import methods
from ethogram.analyze.report.page import Report, render
from ethogram.analyze.wording import Wording
from ethogram.core.codebook import study_codebook
from ethogram.core.errors import InputError
from ethogram.core.records import About
from ethogram.core.result import Result
from ethogram.core.store import Store

SECTIONS = {
    "accuracy": [accuracy.answer, costs.answer],
    "behaviour": [behaviour.answer, emergence.answer],
    "associations": [scatter.answer, associations.answer, speakers.answer],
    "effects": [effects.answer],
    "pressure": [pressure.answer],
    "ablations": [ablations.answer, temperature.answer],
    "changes": [changes.answer, reviews.answer],
    "debates": [debates.answer],
    "corrected": [corrected.answer],
}


def analyze_study(store: Store, *, baseline: str | None = None, language: str = "en") -> Result:
    words = Wording(language, study_codebook(store))
    if not len(store):
        raise InputError(
            f"{store.folder} has no transcripts yet. Add some with `ethogram collect` or "
            "`ethogram import`. An interrupted collection keeps its replies, and goes on from them."
        )
    shelf = Shelf()
    frames = read_frames(store, planned(store.conditions(), baseline), shelf.offer)
    answers = _answers(store, frames)
    tables = {name: table for answer in answers.values() for name, table in answer.tables.items()}
    figures = dict(draw_figures(tables, words))
    report = Report(
        title=store.folder.resolve().name,
        notice=_notice(store, words.language),
        size=_size(frames),
        answers=answers,
        methods=methods(frames, tables),
        images={name: figure.image("png") for name, figure in figures.items()},
        shelf=shelf,
    )
    files = {
        **latex_files(tables, words),
        **{f"figures/{name}.png": image for name, image in report.images.items()},
        **{f"figures/{name}.pdf": figure.image("pdf") for name, figure in figures.items()},
        "report.html": render(report, words),
    }
    altered = write_outputs(store, tables, files)
    path = store.folder / "report.html"
    written = words("page.written", path=path, tables=len(tables), figures=len(figures))
    return Result([*_summary(report, words), *altered, written], [], tables, figures)


def _answers(store: Store, frames: Frames) -> dict[str, Answer]:
    answers = {
        name: sum((ask(frames) for ask in asks), Answer()) for name, asks in SECTIONS.items()
    }
    answers["trust"] = trust.answer(frames, _agreement(store, frames))
    return {name: replace(found, tables=finished(found.tables)) for name, found in answers.items()}


def _agreement(store: Store, frames: Frames) -> DataFrame:
    if frames.reference.empty:
        return DataFrame()
    # Its libraries take a second to load, and most studies have no reference labels.
    from ethogram.analyze.validation.scoring import score_labellers

    return score_labellers(store)


def _notice(store: Store, language: str) -> str | None:
    notices = (store.document("about", About) or About(notice={})).notice
    return notices.get(language) or next(iter(notices.values()), None)


def _size(frames: Frames) -> Sentence:
    return say(
        "page.size",
        transcripts=len(frames.runs),
        items=frames.runs["item"].nunique(),
        conditions=len(frames.conditions),
        turns=len(frames.pool),
    )


def _summary(report: Report, words: Wording) -> list[str]:
    lines = [report.notice] if report.notice else []
    for sentence in (report.size, *report.opening):
        lines += [words.sentence(sentence), *(f"  {words.sentence(d)}" for d in sentence.details)]
    return [*lines, words("page.reading")]
