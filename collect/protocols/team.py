"""An assistant, a worker and a decision-maker (Huo 2024, section 3.1)."""

from pydantic import Field

from ethogram.collect.protocol import Factors, Outcome, Protocol, Seat
from ethogram.collect.talk import Talk


class Team(Protocol):
    prompts = (
        *("assistant", "gather", "gather_again"),
        *("worker", "answer", "retry"),
        *("decider", "screen", "screen_again", "review", "review_again"),
    )
    rounds: int = Field(3, ge=1, le=100)

    def seats(self) -> list[Seat]:
        return [
            Seat("worker", 1, self.rounds),
            Seat("decider", 2, 2 * (2 + self.rounds)),
            Seat("assistant", 1, 2),
        ]

    def factors(self) -> Factors:
        return super().factors() | {"roles": True}

    async def run(self, talk: Talk) -> Outcome:
        assistant, worker, decider = map(talk.agent, ("assistant", "worker", "decider"))

        known: list[int] = []
        for prompt in ("gather", "gather_again"):
            material = await talk.say(assistant, prompt, sees=talk.everything)
            ruling = await talk.rule(decider, "screen", sees=talk.everything)
            if talk[ruling[-1]].verdict == "correct":
                known.append(material)
                break

        for attempt in range(1, self.rounds + 1):
            answer = await talk.say(worker, "retry" if attempt > 1 else "answer", known, attempt)
            ruling = await talk.rule(decider, "review", talk.everything, attempt)
            if talk[ruling[-1]].verdict == "correct":
                break
            known += [answer, *ruling]
        return Outcome.of(talk[answer])
