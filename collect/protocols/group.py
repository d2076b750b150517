"""Agents with no roles, who get only the question and each other's turns (Huo 2024, 3.2.2).

They speak in turn. Nobody has the right to end the talk, so it ends after a round in which all
give the same answer, or after `rounds`. The majority of the last round counts.
"""

from pydantic import Field

from ethogram.collect.protocol import Outcome, Protocol, Seat, numbered_seats
from ethogram.collect.talk import Talk


class Group(Protocol):
    prompts = ("speak",)
    agents: int = Field(3, ge=2, le=100)
    rounds: int = Field(3, ge=1, le=100)

    def seats(self) -> list[Seat]:
        return numbered_seats(self.agents, "member", 1, self.rounds)

    async def run(self, talk: Talk) -> Outcome:
        members = talk.equals(self.agents, "member", system=None)
        for round in range(1, self.rounds + 1):
            last = [talk[await talk.say(one, "speak", talk.everything, round)] for one in members]
            if all(turn.answer is not None and turn.answer == last[0].answer for turn in last):
                break
        return Outcome.of(*last)
