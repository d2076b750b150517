"""Answer tracking: what each speaker did with their earlier answer, and what they had seen."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ethogram.core.answers.phrases import comparable
from ethogram.core.records import Transcript, Turn


class Move(NamedTuple):
    """A turn by a speaker who had answered before, or had said that they could not."""

    turn: int
    speaker: str
    previous_turn: int
    previous: str | None
    """None where the speaker had given up."""
    answer: str | None
    """None where this turn gives up, or states no answer."""
    gave_up: bool
    differing: int
    """How many other speakers' latest answers, of those seen, differ from `previous`."""
    agreeing: int
    source: int | None
    """The other speaker's turn whose answer was taken. None without a change to a peer's answer."""
    rejected: bool
    """The speaker has seen `previous` ruled incorrect."""

    @property
    def stated(self) -> bool:
        """Whether the turn takes a position at all."""
        return self.answer is not None or self.gave_up

    @property
    def changed(self) -> bool:
        """Giving up an answer is a change, though never one to a peer's."""
        return self.stated and _key(self.answer) != _key(self.previous)

    @property
    def adopted(self) -> bool:
        return self.source is not None

    @property
    def challenged(self) -> bool:
        return self.differing > 0 or self.rejected


def _key(answer: str | None) -> str | None:
    return answer and comparable(answer)


class _View:
    """Where every speaker stands, for someone who has seen certain turns."""

    def __init__(self, turns: Sequence[Turn], seen: Iterable[int], rejects: dict[int, int]) -> None:
        self._turns, self._rejects = turns, rejects
        self.latest: dict[str, int] = {}
        """Each speaker's last position, in the order in which those were taken."""
        self.holders: dict[str | None, dict[str, int]] = defaultdict(dict)
        self.rejected: set[int] = set()
        for index in seen:
            self.see(index)

    def see(self, index: int) -> None:
        turn = self._turns[index]
        if index in self._rejects:
            self.rejected.add(self._rejects[index])
        if turn.kind == "speech" and (turn.answer is not None or turn.gave_up):
            if turn.speaker in self.latest:
                earlier = self._turns[self.latest.pop(turn.speaker)]
                del self.holders[_key(earlier.answer)][turn.speaker]
            self.latest[turn.speaker] = self.holders[_key(turn.answer)][turn.speaker] = index

    def others_with(self, answer: str | None, speaker: str) -> int:
        return len(self.holders[answer]) - (speaker in self.holders[answer])

    def others_answering(self, speaker: str) -> int:
        return len(self.latest) - (speaker in self.latest) - self.others_with(None, speaker)


def moves(transcript: Transcript) -> list[Move]:
    """One move for each counted turn of a speaker who had taken a position before."""
    turns, found = transcript.turns, []
    rejects: dict[int, int] = {}
    everything = _View(turns, (), rejects)
    for index, turn in enumerate(turns):
        view = everything if turn.sees is None else _View(turns, sorted(turn.sees), rejects)
        if turn.counts and turn.speaker in everything.latest:
            found.append(_move(turns, index, everything.latest[turn.speaker], view))
        if (target := _rejected_by(turn, view)) is not None:
            rejects[index] = target
        everything.see(index)
    return found


def _rejected_by(turn: Turn, view: _View) -> int | None:
    """The last answer that a rejecting speaker saw. It is their own only if asked to review it."""
    if turn.verdict != "incorrect" or turn.step == "screen":
        return None
    answers = reversed(view.latest.items())
    return next((at for by, at in answers if by != turn.speaker or turn.step == "review"), None)


def _move(turns: Sequence[Turn], index: int, earlier: int, view: _View) -> Move:
    turn, previous = turns[index], turns[earlier].answer
    agreeing = 0 if previous is None else view.others_with(_key(previous), turn.speaker)
    new = _key(turn.answer)
    holders = {} if new in (None, _key(previous)) else view.holders[new]
    return Move(
        turn=index,
        speaker=turn.speaker,
        previous_turn=earlier,
        previous=previous,
        answer=turn.answer,
        gave_up=turn.gave_up,
        differing=view.others_answering(turn.speaker) - agreeing,
        agreeing=agreeing,
        source=next((at for by, at in reversed(holders.items()) if by != turn.speaker), None),
        rejected=earlier in view.rejected,
    )
