"""Grading answers against a gold, and filling in what an imported transcript leaves out."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from ethogram.core.answers import extract_answer, read_answer
from ethogram.core.records import AnswerKind, Item, Transcript, Turn
from ethogram.core.verdicts import read_review


def guess_kind(golds: Iterable[str], question: str = "") -> AnswerKind | None:
    golds = [gold for gold in golds if gold != "None"]
    shapes: dict[AnswerKind, str] = {
        "number": r"[-$\d.,/%]+",
        "boolean": "(?i)yes|no|true|false|是|否",
        "choice": r"\(?[A-J]\)?",
        "text": "(?s).*",
    }
    fits = (k for k, shape in shapes.items() if all(re.fullmatch(shape, g) for g in golds))
    return next(fits) if golds else None


def read_turn(turn: Turn, item: Item) -> Turn:
    if turn.finish != "complete":
        return turn
    reading = read_answer(turn.text, item.kind or "number")
    return turn.model_copy(update={"answer": reading.answer, "gave_up": reading.gave_up})


def is_right(item: Item, answer: str | None, gave_up: bool = False) -> bool | None:
    if item.gold is None:
        return None
    if item.gold in ("None", "无解"):
        return gave_up
    kind = item.kind or guess_kind([item.gold]) or "text"
    return answer is not None and answer == extract_answer(f"Answer: {item.gold}", kind)


def majority(answers: Sequence[str | None]) -> tuple[str | None, bool]:
    """The commonest answer, and whether it was tied. A tie goes to the earliest speaker."""
    votes = Counter(answer for answer in answers if answer is not None).most_common(2)
    if not votes:
        return None, False
    return votes[0][0], len(votes) == 2 and votes[0][1] == votes[1][1]


def complete(transcript: Transcript, regrade: bool = False) -> Transcript:
    item, turns = transcript.item, transcript.turns
    kind = item.kind or guess_kind([item.gold] if item.gold else []) or "number"
    item = item.model_copy(update={"kind": kind})
    if not any(turn.step or turn.answer for turn in turns):
        turns = [_read(turn, kind) if turn.kind == "speech" else turn for turn in turns]
    last = next((turn for turn in reversed(turns) if turn.answer or turn.gave_up), None)
    answer = transcript.answer or (last.answer if last else None)
    correct = transcript.correct
    if (regrade or correct is None) and transcript.status == "done":
        correct = is_right(item, answer, bool(last and last.gave_up))
    update = {"item": item, "turns": turns, "answer": answer, "correct": correct}
    return transcript.model_copy(update=update)


def _read(turn: Turn, kind: AnswerKind) -> Turn:
    reading = read_answer(turn.text, kind)
    stated = {"answer": reading.answer, "gave_up": reading.gave_up} if reading.firm else {}
    return turn.model_copy(update={"verdict": read_review(turn.text[:30]), **stated})
