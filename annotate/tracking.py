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
_REVIEWING = {"!decide.ruling", "!decide.work", "!diagnose.agent"}
_YIELDING = {"!admit", "!adopt", "!agree.outright", "{anew}"}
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


class _Past(NamedTuple):
    last: int
    work: Speech
    """The speaker's last turn that was work of their own, rather than a review or a remark."""
    move: Move | None


def track(transcript: Transcript, rules: Rules) -> list[Situation]:
    """One situation for each turn that says anything."""
    said = [Speech(turn, rules) for turn in transcript.turns]
    moved = {move.turn: move for move in moves(transcript)}
    latest: dict[str, int] = {}
    stands: dict[str, Speech] = {}
    found = []
    for at, speech in enumerate(said):
        if speech.clauses:
            speaker = speech.turn.speaker
            seen = sorted(transcript.seen_by(at)[-_WINDOW:])
            past = (
                _Past(latest[speaker], stands[speaker], moved.get(at))
                if speaker in latest
                else None
            )
            found.append(_situation(said, at, seen, past))
            latest[speaker] = at
            if speaker not in stands or _is_own_work(speech):
                stands[speaker] = speech
    return found


def _is_own_work(speech: Speech) -> bool:
    return not _reviews(speech) and bool(speech.figures or speech.code or speech.turn.answer)


def _reviews(speech: Speech) -> bool:
    return not speech.tags.isdisjoint(_REVIEWING) and speech.tags.isdisjoint(_YIELDING)


def _situation(
    said: Sequence[Speech], at: int, seen: Sequence[int], past: _Past | None
) -> Situation:
    speech, own = said[at], past.last if past else None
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
    if past and prompted:
        peers = [said[i] for i in others]
        change = {**_figures(speech, past.work, peers), **_answers(speech, past.work, peers)}
        change |= _movement(past.move) if past.move else {}
        # A reviewer repeats the answers under review, which is no change of their own.
        prefix = "reviewing, " if _reviews(speech) else ""
        features |= _rework(speech, past.work, failed)
        features |= {prefix + name: value for name, value in change.items()}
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


def _answers(speech: Speech, before: Speech, others: Sequence[Speech]) -> Features:
    """Compares with the speaker's own work, where a move compares with whatever they last said."""
    now, then = speech.turn.answer, before.turn.answer
    own = _likeness(speech.ending, before.ending)
    theirs = max((_likeness(speech.ending, other.ending) for other in others), default=0)
    features = {"ends as before": own, "ends as another": max(theirs - own, 0)}
    if now is not None and then is not None:
        taken = now != then and any(other.turn.answer == now for other in others)
        features |= {"answer kept": now == then, "answer left": now != then, "answer taken": taken}
    return features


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
