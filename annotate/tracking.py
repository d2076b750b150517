"""Where a turn stands in its conversation: what it follows, and what its speaker has changed.

Only the turn and those before it are looked at, and speakers only as the same or another.
"""

import re
from collections.abc import Sequence, Set
from typing import NamedTuple

from ethogram.annotate.linear import Features
from ethogram.annotate.rules import Rules
from ethogram.annotate.speech import Speech
from ethogram.core.moves import Move, moves
from ethogram.core.records import Transcript

_WINDOW = 12
"""How many of the last turns seen are compared with, which keeps a long conversation linear."""
_FAILURE = re.compile(r"error|exception|traceback|failed|exitcode: [1-9]")
_PROMPTS = {"{wrong}", "{right}", "{erred}", "{again}", "{opponent}", "{you}"}
"""Classes of words that tell what the turn before calls for."""


class Situation(NamedTuple):
    at: int
    speech: Speech
    own: int | None
    """The speaker's last turn."""
    heard: list[int]
    """The other speakers' turns that they have seen since."""
    features: Features


def track(transcript: Transcript, rules: Rules) -> list[Situation]:
    """One situation for each turn that says anything."""
    said = [Speech(turn, rules) for turn in transcript.turns]
    moved = {move.turn: move for move in moves(transcript)}
    latest: dict[str, int] = {}
    found = []
    for at, speech in enumerate(said):
        if speech.clauses:
            own = latest.get(speech.turn.speaker)
            latest[speech.turn.speaker] = at
            seen = sorted(transcript.seen_by(at)[-_WINDOW:])
            found.append(_situation(said, at, own, seen, moved.get(at)))
    return found


def _situation(
    said: Sequence[Speech], at: int, own: int | None, seen: Sequence[int], move: Move | None
) -> Situation:
    speech = said[at]
    others = [i for i in seen if said[i].clauses and said[i].turn.speaker != speech.turn.speaker]
    since = [i for i in seen if own is None or i > own]
    heard = [i for i in since if i in others]
    outputs = [said[i].turn for i in since if not said[i].clauses and said[i].turn.kind != "task"]
    failed = any(_FAILURE.search(output.text[:2000].lower()) for output in outputs)
    prompted = bool(heard or outputs)
    features = {
        "alone": not others,
        "opens": speech.turn.sees is None and not others and own is None,
        "second": len(others) == 1 and own is None,
        "joins": bool(others) and own is None,
        "returns": own is not None and bool(heard),
        "goes on": own is not None and not heard,
        "after output": bool(outputs),
        "after failure": failed,
        **_shape(speech),
        **(_response(speech, [said[i] for i in heard]) if heard else {}),
    }
    if own is not None and prompted:
        features |= _rework(speech, said[own], failed)
        features |= _figures(speech, said[own], [said[i] for i in others])
    if move and prompted:
        features |= _movement(move)
    return Situation(at, speech, own, heard, {k: float(v) for k, v in features.items() if v})


def _shape(speech: Speech) -> Features:
    length = sum(len(clause.words) for clause in speech.clauses)
    return {
        "short": length < 12,
        "long": length > 120,
        "very long": length > 350,
        "code": bool(speech.code),
        "figures": len(speech.figures) > 2,
        "no figures": not speech.figures,
        "answers": speech.turn.answer is not None,
    }


def _response(speech: Speech, heard: Sequence[Speech]) -> Features:
    answer = speech.turn.answer
    prompts = [t for t in heard[-1].tags if t in _PROMPTS or (t[0] == "!" and "." not in t)]
    return {
        "like another's": max(_likeness(speech.pairs, other.pairs) for other in heard),
        "another's answer": answer is not None and any(o.turn.answer == answer for o in heard),
        "after code": any(other.code for other in heard),
        **{f"after {tag}": True for tag in prompts},
    }


def _rework(speech: Speech, before: Speech, failed: bool) -> Features:
    code = _likeness(speech.code, before.code)
    return {
        "like own": _likeness(speech.pairs, before.pairs),
        "code changed": 0.5 < code < 1,
        "code mended": failed and 0 < code < 1,
    }


def _figures(speech: Speech, before: Speech, others: Sequence[Speech]) -> Features:
    """Many turns end on a number that is too bare to be read as a stated answer."""
    now, then = speech.figures, before.figures
    if not now or not then:
        return {}
    taken = any(now[-1] in other.figures[-2:] for other in others)
    return {
        "figure kept": now[-1] == then[-1],
        "figure new": now[-1] not in then,
        "figure taken": taken and now[-1] != then[-1],
        "figure new and taken": taken and now[-1] not in then,
        "figure dropped": then[-1] not in now,
        "figures new": len(set(now) - set(then)) / len(set(now)),
    }


def _movement(move: Move) -> Features:
    kept = move.stated and not move.changed
    return {
        "answered before": True,
        "changed": move.changed,
        "adopted": move.adopted,
        "gave up": move.gave_up and move.changed,
        "kept": kept,
        "held out": kept and move.challenged,
        "challenged": move.challenged,
        "rejected": move.rejected,
    }


def _likeness(one: Set[object], other: Set[object]) -> float:
    shared = len(one & other)
    return float((shared / (len(one) + len(other) - shared)) ** 0.5) if shared else 0.0
