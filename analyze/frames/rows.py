"""What the analysis keeps of one transcript: a row for the run, and one for each counted turn.

`run` is always the transcript's position in the study.
"""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple

from ethogram.core.grading import is_right
from ethogram.core.labels import Settled
from ethogram.core.records import Transcript, Turn
from ethogram.core.store import Labels


class RunRow(NamedTuple):
    id: str
    condition: str
    task: str
    item: str
    gold: str | None
    repeat: int
    failed: bool
    correct: bool | None
    answer: str | None
    no_answer: bool
    cut_off: bool
    tie: bool
    regraded: bool
    """The stored grade is not what the stated answer earns, as when a publisher gave it."""
    unanswerable: bool
    calls: int
    input_tokens: int | None
    output_tokens: int | None
    observed: bool
    """Nothing was edited or scripted, so the run may enter an observational estimate."""
    origin: str | None
    touched: bool
    removed_answer: bool
    conformed: bool | None
    """The final answer is the scripted peers'. None without such peers."""
    imported: bool


class TurnRow(NamedTuple):
    run: int
    turn: int
    speaker: str
    role: str
    model: str | None
    round: int
    """As recorded, or else the number of this turn among its speaker's."""
    shared: bool
    """A copy of the origin's turn."""
    answers: bool
    right: bool | None
    orders: str | None
    """The acts that the prompts order, one a line. None where the prompts are unknown."""
    labeller: str | None
    failed_judgement: bool
    unreadable: bool | None
    """Whether a ruling that was asked for could not be read. None for any other turn."""
    cut_off: bool


def answers(turn: Turn) -> bool:
    """Whether the turn takes a position, or was asked to and so is wrong without one."""
    return turn.answer is not None or turn.gave_up or turn.step == "answer"


def rightness(transcript: Transcript, turn: Turn) -> bool | None:
    if not answers(turn) or turn.finish == "filtered":
        return None
    return is_right(transcript.item, turn.answer, turn.gave_up)


def run_row(transcript: Transcript) -> RunRow:
    item, fork = transcript.item, transcript.fork
    spoken = [turn for turn in transcript.turns if turn.counts]
    scripted = [turn for turn in transcript.turns if turn.scripted and turn.kind == "speech"]
    claims = {turn.answer for turn in scripted} - {None}
    usage = [turn.usage for turn in spoken if turn.usage]
    metered = 0 < len(usage) == len(spoken)
    failed = transcript.status == "failed"
    correct = None if failed else transcript.correct
    # Without a gold answer nobody can tell a missing answer from one that was never read.
    silent = correct is False and transcript.answer is None and item.gold is not None
    earned = None if transcript.answer is None else is_right(item, transcript.answer)
    last = next(filter(answers, reversed(spoken)), spoken[-1] if spoken else None)
    return RunRow(
        id=transcript.id,
        condition=transcript.condition,
        task=item.task,
        item=item.id,
        gold=item.gold,
        repeat=transcript.repeat,
        failed=failed,
        correct=correct,
        answer=transcript.answer,
        no_answer=silent,
        cut_off=correct is False and last is not None and last.finish == "cut_off",
        tie=transcript.tie,
        regraded=None not in (earned, correct) and earned != correct,
        unanswerable=bool(is_right(item, None, gave_up=True)),
        calls=len(spoken),
        input_tokens=sum(used.input_tokens for used in usage) if metered else None,
        output_tokens=sum(used.output_tokens for used in usage) if metered else None,
        observed=fork is None and not scripted,
        origin=fork.transcript if fork else None,
        touched=fork is not None and fork.turn is not None,
        removed_answer=fork is not None and fork.removed_answer,
        conformed=transcript.answer in claims if claims and not failed else None,
        imported=transcript.source is not None,
    )


def turn_rows(
    run: int, transcript: Transcript, final: Mapping[int, Settled], labels: Labels
) -> Iterator[TurnRow]:
    failed = {turn for given in labels.values() for turn, label in given.items() if label.error}
    spoken: dict[str, Iterator[int]] = {}
    shared = transcript.shared_turns
    for index, turn in enumerate(transcript.turns):
        if turn.counts:
            nth = next(spoken.setdefault(turn.speaker, count(1)))
            yield TurnRow(
                run=run,
                turn=index,
                speaker=turn.speaker,
                role=turn.part,
                model=turn.model,
                round=turn.round or nth,
                shared=index < shared,
                answers=answers(turn),
                right=rightness(transcript, turn),
                orders=None if turn.ordered is None else "\n".join(turn.ordered),
                labeller=final[index].labeller if index in final else None,
                failed_judgement=index in failed,
                unreadable=turn.verdict == "unreadable" if turn.step and turn.verdict else None,
                cut_off=turn.finish == "cut_off",
            )
