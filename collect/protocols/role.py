"""One agent alone, with a team role's system prompt (Huo 2024, section 3.2.1)."""

from typing import Literal

from ethogram.collect.protocol import Factors, Outcome, Protocol, Seat
from ethogram.collect.talk import Talk


class Role(Protocol):
    prompts = ("assistant", "worker", "decider", "alone")
    role: Literal["decider", "worker", "assistant"]

    def seats(self) -> list[Seat]:
        return [Seat(self.role, 1, 1)]

    def factors(self) -> Factors:
        return super().factors() | {"roles": True, "role": self.role}

    async def run(self, talk: Talk) -> Outcome:
        return Outcome.of(talk[await talk.say(talk.agent(self.role), "alone")])
