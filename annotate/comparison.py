"""Features that compare a turn with the question, with others' turns and with the speaker's own."""

from collections.abc import Sequence, Set

from ethogram.annotate.linear import Features
from ethogram.annotate.speech import Speech
from ethogram.core.moves import Move

_PROMPTS = {"{wrong}", "{right}", "{erred}", "{again}", "{opponent}", "{you}", "{asking}"}
"""Classes of words that tell what the turn before calls for."""


def with_question(speech: Speech, givens: Set[str]) -> Features:
    """A solution ends on a figure of its own, where material repeats the question's."""
    if not speech.figures or not givens:
        return {}
    return {
        "ends on a given": speech.figures[-1] in givens,
        "ends on a result": speech.figures[-1] not in givens,
        "results": len(set(speech.figures) - givens) / len(set(speech.figures)),
    }


def with_heard(speech: Speech, heard: Sequence[Speech]) -> Features:
    answer = speech.turn.answer
    prompts = [t for t in heard[-1].tags if t in _PROMPTS or (t[0] == "!" and "." not in t)]
    return {
        "like another's": max(_likeness(speech.pairs, other.pairs) for other in heard),
        "another's answer": answer is not None and any(o.turn.answer == answer for o in heard),
        "after code": any(other.code for other in heard),
        **{f"after {tag}": True for tag in prompts},
    }


def with_own_work(speech: Speech, before: Speech, failed: bool) -> Features:
    code = _likeness(speech.code, before.code)
    return {
        "like own": _likeness(speech.pairs, before.pairs),
        "verbatim": speech.turn.text.split() == before.turn.text.split(),
        "code changed": 0.5 < code < 1,
        "code mended": failed and 0 < code < 1,
    }


def change_of_answer(
    speech: Speech, before: Speech, others: Sequence[Speech], move: Move | None
) -> Features:
    """Whether the answer has changed, and to another's, by three readings of what it is."""
    moved = _movement(move) if move else {}
    return {**_figures(speech, before, others), **_answers(speech, before, others), **moved}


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
        "figure unheard": not any(now[-1] in other.figures for other in others),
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
