"""One agent reviews its own answer and tries again: a team's loop, with no second agent."""

from pydantic import Field

from ethogram.collect.protocol import Outcome, Protocol, Seat
from ethogram.collect.talk import Talk


class Refine(Protocol):
    prompts = ("solo", "answer", "retry", "self_review", "self_review_again")
    rounds: int = Field(3, ge=1, le=100)

    def seats(self) -> list[Seat]:
        return [Seat("solo", 2, 3 * self.rounds)]

    async def run(self, talk: Talk) -> Outcome:
        agent = talk.agent("solo")
        for attempt in range(1, self.rounds + 1):
            prompt = "retry" if attempt > 1 else "answer"
            answer = await talk.say(agent, prompt, talk.everything, attempt)
            check = await talk.rule(agent, "self_review", talk.everything, attempt)
            if talk[check[-1]].verdict == "correct":
                break
        return Outcome.of(talk[answer])
