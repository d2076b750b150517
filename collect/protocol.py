"""What a protocol is: its options, its seats, and a short function over a conversation."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from ethogram.core.grading import majority
from ethogram.core.records import Debate, Item, Record, Turn

if TYPE_CHECKING:
    from ethogram.collect.talk import Talk

Factors = dict[str, str | int | float | bool]


class Seat(NamedTuple):
    """A place that a model fills, and the least and most calls that it makes for one item."""

    name: str
    least: int
    most: int
    role: str = ""
    """Where it is not the seat's name."""


class Outcome(NamedTuple):
    answer: str | None
    gave_up: bool = False
    tie: bool = False
    debate: Debate | None = None

    @classmethod
    def of(cls, *turns: Turn) -> Outcome:
        """One turn's answer, or the majority of several. A tie goes to the earliest speaker."""
        answer, tie = majority([turn.answer for turn in turns])
        if sum(turn.gave_up for turn in turns) > sum(turn.answer == answer for turn in turns):
            answer, tie = None, False
        return cls(answer, answer is None and any(turn.gave_up for turn in turns), tie)


class Protocol(Record):
    """A subclass's fields are the keys that a condition may give it."""

    prompts: ClassVar[Sequence[str]]
    """The prompts that it uses, which a condition may replace."""

    @abstractmethod
    def seats(self) -> list[Seat]:
        """The first is the one that answers, whose model picks the condition's baseline."""

    @abstractmethod
    async def run(self, talk: Talk) -> Outcome: ...

    def factors(self) -> Factors:
        """What sets it apart in the analysis, beside the models, temperature and names."""
        rounds = {"rounds": self.rounds} if hasattr(self, "rounds") else {}
        return {"roles": False, "size": len(self.seats()), **rounds}

    def roles(self) -> list[str]:
        return list(dict.fromkeys(seat.role or seat.name for seat in self.seats()))

    def shown(self, item: Item) -> list[str | None]:
        """All of an item that reaches the agents. With another value it is another conversation."""
        return [item.question]

    def objection(self, item: Item) -> str | None:
        """Why it cannot run on this item, with the fix."""
        return None


def numbered_seats(agents: int, role: str, least: int, most: int) -> list[Seat]:
    return [Seat(f"agent{number}", least, most, role) for number in range(1, agents + 1)]
