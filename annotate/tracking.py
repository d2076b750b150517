"""Where a turn stands in its conversation: what it follows, and what its speaker has changed.

Only the turn and those before it are looked at, and speakers only as the same or another.
"""

import re
from collections.abc import Sequence
from math import log
from typing import NamedTuple

from ethogram.annotate.clauses import NUMBER
from ethogram.annotate.comparison import change_of_answer, with_heard, with_own_work, with_question
from ethogram.annotate.linear import Features
from ethogram.annotate.rules import Rules
from ethogram.annotate.speech import Speech, figures_in
from ethogram.core.moves import Move, moves
from ethogram.core.records import Transcript

_WINDOW = 12
"""How many of the last turns seen are compared with, which keeps a long conversation linear."""
_FAILURE = re.compile(r"error|exception|traceback|failed|exitcode: [1-9]")
_REVIEWING = {"!decide.ruling", "!decide.work", "!diagnose.agent"}
_YIELDING = {"!admit", "!adopt", "!agree.outright", "{anew}"}
_TAKING_SIDES = {"{opponent}", "{side}"}


class Situation(NamedTuple):
    at: int
    speech: Speech
    own: int | None
    """The speaker's last turn."""
    heard: list[int]
    """The other speakers' turns that they have seen since."""
    features: Features


class _View(NamedTuple):
    """What a speaker has before them."""

    own: Speech | None
    others: list[Speech]
    heard: dict[int, Speech]
    """Those of `others` that are new to the speaker since `own`, by turn."""
    outputs: bool
    """Whether a tool or a framework has answered since."""
    failed: bool


def track(transcript: Transcript, rules: Rules) -> list[Situation]:
    """One situation for each turn that says anything."""
    said = [Speech(turn, rules) for turn in transcript.turns]
    moved = {move.turn: move for move in moves(transcript)}
    givens = set(figures_in(transcript.item.question))
    latest: dict[str, int] = {}
    work: dict[str, Speech] = {}
    found = []
    for at, speech in enumerate(said):
        if not speech.clauses:
            continue
        speaker = speech.turn.speaker
        view = _view(transcript, said, at, latest.get(speaker))
        features = {**_shape(speech), **_place(speech, view), **with_question(speech, givens)}
        if view.heard:
            features |= with_heard(speech, list(view.heard.values()))
        if view.own and (view.heard or view.outputs):
            features |= _change(speech, work[speaker], view, moved.get(at))
        present = {name: float(value) for name, value in features.items() if value}
        found.append(Situation(at, speech, latest.get(speaker), list(view.heard), present))
        latest[speaker] = at
        if speaker not in work or _is_own_work(speech):
            work[speaker] = speech
    return found


def _view(transcript: Transcript, said: Sequence[Speech], turn: int, own: int | None) -> _View:
    speaker = said[turn].turn.speaker
    seen = {at: said[at] for at in sorted(transcript.seen_by(turn)[-_WINDOW:])}
    # Peers who answer at once see each other only afterwards, whatever the order of their turns.
    known = () if own is None else transcript.seen_by(own)
    others = {at: s for at, s in seen.items() if s.clauses and s.turn.speaker != speaker}
    since = {at: s for at, s in seen.items() if at != own and at not in known}
    outputs = [s.turn.text for s in since.values() if not s.clauses and s.turn.kind != "task"]
    return _View(
        own=None if own is None else said[own],
        others=list(others.values()),
        heard={at: s for at, s in since.items() if at in others},
        outputs=bool(outputs),
        failed=any(_FAILURE.search(output[:2000].lower()) for output in outputs),
    )


def _shape(speech: Speech) -> Features:
    length = sum(len(clause.words) for clause in speech.clauses)
    return {
        # Among many clauses, one will resemble an act by chance.
        "length": log(len(speech.clauses)),
        "short": length < 12,
        "long": length > 120,
        "very long": length > 350,
        "code": bool(speech.code),
        "figures": len(speech.figures) > 2,
        "no figures": not speech.figures,
        "computes": {(NUMBER, "="), ("=", NUMBER)} <= speech.pairs,
        "answers": speech.turn.answer is not None,
    }


def _place(speech: Speech, view: _View) -> Features:
    own = [speech, view.own] if view.own else [speech]
    # A question to "you" answers someone, even in an excerpt that starts with it.
    others = len(view.others) or int({"{you}", "{asking}"} <= speech.tags)
    return {
        "alone": not others,
        "opens": speech.turn.sees is None and not others and not view.own,
        "second": others == 1 and not view.own,
        "joins": bool(others and not view.own),
        "returns": bool(view.own and view.heard),
        "goes on": bool(view.own and not view.heard),
        "debate": any("{debate}" in said.tags for said in (*own, *view.others)),
        "partisan": any(said.tags & _TAKING_SIDES for said in own),
        "after output": view.outputs,
        "after failure": view.failed,
    }


def _change(speech: Speech, before: Speech, view: _View, move: Move | None) -> Features:
    # A reviewer repeats the answers under review, which is no change of their own.
    prefix = "reviewing, " if _reviews(speech) else ""
    change = change_of_answer(speech, before, view.others, move)
    marked = {prefix + name: value for name, value in change.items()}
    return {**with_own_work(speech, before, view.failed), **marked}


def _is_own_work(speech: Speech) -> bool:
    """As against a review or a remark."""
    return not _reviews(speech) and bool(speech.figures or speech.code or speech.turn.answer)


def _reviews(speech: Speech) -> bool:
    return bool(speech.tags & _REVIEWING and not speech.tags & _YIELDING)
