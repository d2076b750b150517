"""Studies built straight from records, with labels that are known to be true."""

import html
import re
from typing import NamedTuple
from unittest.mock import patch

from ethogram import Study
from ethogram.core.codebook import builtin_codebook
from ethogram.core.records import Item, Label, Labeller, Transcript, Turn
from ethogram.core.store import open_store

BOOK = builtin_codebook()
RIGHT, WRONG, OTHER = "1", "2", "3"


class Said(NamedTuple):
    turn: Turn
    acts: tuple | None
    """None leaves the turn unlabelled."""


class Run(NamedTuple):
    transcript: Transcript
    labels: list


def said(speaker="worker", answer=None, acts=(), text="Some words.", **fields):
    return Said(Turn(speaker=speaker, text=text, answer=answer, **fields), acts)


def label(transcript, turn, acts, text=""):
    return Label(
        transcript=transcript,
        turn=turn,
        values={act: act in acts for act in BOOK.acts},
        evidence={act: [(0, len(text))] for act in acts},
    )


def run(condition, item, *turns, repeat=0, task="", gold=RIGHT, **fields):
    """A transcript whose answer is the last one stated, and is right if that is `RIGHT`."""
    name = f"{condition}/{task}{item}/{repeat}"
    answer = next((s.turn.answer for s in reversed(turns) if s.turn.answer), None)
    transcript = Transcript(
        **{"answer": answer, "correct": answer == gold if gold else None} | fields,
        id=name,
        item=Item(id=str(item), task=task, gold=gold, kind="number"),
        condition=condition,
        repeat=repeat,
        turns=[s.turn for s in turns],
    )
    return Run(
        transcript,
        [
            label(name, at, s.acts, s.turn.text)
            for at, s in enumerate(turns)
            if s.acts is not None and s.turn.counts
        ],
    )


def solo(condition, item, right, acts=(), **fields):
    return run(condition, item, said(answer=RIGHT if right else WRONG, acts=acts), **fields)


def labeller(name="builtin", kind="builtin"):
    return Labeller(name=name, kind=kind, version="1", codebook=BOOK.version)


def build(folder, runs, conditions=(), labelled=True):
    runs = list(runs)
    with open_store(folder, create=True) as store:
        store.put_conditions(conditions)
        store.put_transcripts(run.transcript for run in runs)
        if labelled:
            store.put_labels(labeller(), (label for run in runs for label in run.labels))
    return Study(folder)


def analyze(study, **options):
    """Without the figures, which take most of the time."""
    with patch("ethogram.analyze.analysis.draw_figures", return_value=()):
        return study.analyze(**options)


def report_text(study):
    """What a reader sees of the report, up to the embedded transcripts."""
    page = (study.dir / "report.html").read_text("utf-8")
    return html.unescape(re.sub("<[^>]*>", "", page[page.index("<body>") : page.index("</main>")]))


def row(table, **wanted):
    """The one row of a table that has these values."""
    for column, value in wanted.items():
        table = table[table[column] == value]
    (found,) = table.to_dict("records")
    return found
