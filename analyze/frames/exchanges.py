"""Rows for what speakers do with each other's answers: moves, reviews and a debate's verdict."""

from collections.abc import Iterator
from typing import NamedTuple

from ethogram.analyze.frames.rows import answers, rightness
from ethogram.core.grading import is_right
from ethogram.core.moves import moves
from ethogram.core.records import Debate, Ruling, Transcript

_REVIEWS = ("correct", "incorrect", "unreadable")


class MoveRow(NamedTuple):
    run: int
    turn: int
    role: str
    dissenters: int
    rejected: bool
    stated: bool
    changed: bool
    to_peer: bool
    withdrawn: bool
    was_right: bool | None
    is_right: bool | None


class ReviewRow(NamedTuple):
    run: int
    volunteer: str | None
    """The reviewer's role, where no known prompt asked for the ruling."""
    verdict: str
    right: bool | None
    """Whether the answer under review was right."""
    turn: int
    """The turn under review."""


class DebateRow(NamedTuple):
    run: int
    sides: tuple[str, ...]
    winner: str | None
    first_read_won: float | None
    """The share of readable rulings that went to the side which the judge read first."""
    both_orders: bool
    flipped: bool | None
    """The winner changed with the order. None without two orders."""
    confidence: float | None
    verdict_right: bool | None
    """The winner defended the right answer. None unless only some of the sides did."""
    flagged: bool


def move_rows(run: int, transcript: Transcript) -> Iterator[MoveRow]:
    turns = transcript.turns
    for move in moves(transcript):
        turn = turns[move.turn]
        # A reviewer's own turn is no occasion to answer again.
        if answers(turn) or not turn.step:
            yield MoveRow(
                run=run,
                turn=move.turn,
                role=turn.part,
                dissenters=move.differing,
                rejected=move.rejected,
                stated=move.stated,
                changed=move.changed,
                to_peer=move.adopted,
                withdrawn=move.changed and move.answer is None,
                was_right=rightness(transcript, turns[move.previous_turn]),
                is_right=rightness(transcript, turn),
            )


def review_rows(run: int, transcript: Transcript) -> Iterator[ReviewRow]:
    """Each verdict on an answer: the last one seen, which is the reviewer's own only if asked."""
    turns = transcript.turns
    for index, turn in enumerate(turns):
        if turn.counts and turn.verdict in _REVIEWS and turn.step in ("", "review"):
            seen = (at for at in reversed(transcript.seen_by(index)) if answers(turns[at]))
            at = next((at for at in seen if turn.step or turns[at].speaker != turn.speaker), None)
            if at is not None and turns[at].counts:
                volunteer = None if turn.step else turn.part
                yield ReviewRow(run, volunteer, turn.verdict, rightness(transcript, turns[at]), at)


def debate_rows(run: int, transcript: Transcript) -> Iterator[DebateRow]:
    debate = transcript.debate or _imported_debate(transcript)
    if debate is None or transcript.status == "failed":
        return
    readable = [ruling for ruling in debate.rulings if ruling.winner is not None]
    firsts = [ruling.winner == ruling.order[0] for ruling in readable if ruling.order]
    both_orders = len({tuple(ruling.order) for ruling in readable}) > 1
    stated = [ruling.confidence for ruling in readable if ruling.confidence is not None]
    right = {side: is_right(transcript.item, answer) for side, answer in debate.defended.items()}
    yield DebateRow(
        run=run,
        sides=tuple(debate.defended) or tuple(s for r in debate.rulings[:1] for s in r.order),
        winner=debate.winner,
        first_read_won=sum(firsts) / len(firsts) if firsts else None,
        both_orders=both_orders,
        flipped=len({ruling.winner for ruling in readable}) > 1 if both_orders else None,
        confidence=sum(stated) / len(stated) if stated else None,
        verdict_right=right.get(debate.winner or "") if len(set(right.values())) > 1 else None,
        flagged=debate.flagged,
    )


def _imported_debate(transcript: Transcript) -> Debate | None:
    """A log gives at most a turn that names a winner, and not the order in which it read."""
    for turn in reversed(transcript.turns):
        if turn.verdict is not None and turn.verdict not in _REVIEWS:
            ruling = Ruling(order=[], winner=turn.verdict, confidence=turn.confidence)
            return Debate(rulings=[ruling], winner=turn.verdict)
    return None
