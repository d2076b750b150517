"""One agent that thinks step by step: the baseline."""

from ethogram.collect.protocol import Outcome, Protocol, Seat
from ethogram.collect.talk import Talk


class Solo(Protocol):
    prompts = ("solo", "answer")

    def seats(self) -> list[Seat]:
        return [Seat("solo", 1, 1)]

    async def run(self, talk: Talk) -> Outcome:
        return Outcome.of(talk[await talk.say(talk.agent("solo"), "answer")])
