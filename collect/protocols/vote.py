"""Independent samples of the baseline, and their majority: more calls, with no teamwork."""

from pydantic import Field

from ethogram.collect.protocol import Outcome, Protocol, Seat, numbered_seats
from ethogram.collect.talk import Talk


class Vote(Protocol):
    prompts = ("solo", "answer")
    agents: int = Field(3, ge=1, le=100)

    def seats(self) -> list[Seat]:
        return numbered_seats(self.agents, "voter", 1, 1)

    async def run(self, talk: Talk) -> Outcome:
        await talk.together(talk.equals(self.agents, "voter", system="solo"), "answer")
        return Outcome.of(*talk.turns)
