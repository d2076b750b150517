"""Agents answer alone, read each other and answer again; the majority stands (Du et al. 2023)."""

from pydantic import Field

from ethogram.collect.protocol import Outcome, Protocol, Seat, numbered_seats
from ethogram.collect.talk import Talk


class Peers(Protocol):
    prompts = ("peer", "answer", "reconsider")
    agents: int = Field(3, ge=2, le=100)
    rounds: int = Field(2, ge=1, le=100)

    def seats(self) -> list[Seat]:
        return numbered_seats(self.agents, "peer", self.rounds, self.rounds)

    async def run(self, talk: Talk) -> Outcome:
        peers = talk.equals(self.agents, "peer", system="peer")
        last = await talk.together(peers, "answer")
        for round in range(2, self.rounds + 1):
            last = await talk.together(peers, "reconsider", talk.everything, round)
        return Outcome.of(*(talk[turn] for turn in last))
