"""Running one planned conversation, from its first call to its graded transcript."""

from dataclasses import dataclass, replace
from functools import partial

from ethogram.collect.arms import Arm
from ethogram.collect.history import Agent
from ethogram.collect.interventions import Editor
from ethogram.collect.protocol import Outcome
from ethogram.collect.talk import Talk
from ethogram.core.grading import is_right
from ethogram.core.models.caller import Caller
from ethogram.core.models.faults import CallFailed
from ethogram.core.models.messages import Body, Message
from ethogram.core.records import Fork, Item, Transcript, Turn, digest
from ethogram.core.store import Store


@dataclass(frozen=True)
class Conversation:
    arm: Arm
    item: Item
    repeat: int
    seed: int

    @property
    def id(self) -> str:
        """It ends in a fingerprint, so labels and sheets never pass to a changed conversation."""
        shown = self.arm.setup.protocol.shown(self.item)
        mark = digest(self.arm.fingerprint, self.item.task, *shown, self.seed)[:6]
        return f"{self.arm.name}/{self.item.id}/{self.repeat}/{mark}"

    @property
    def origin(self) -> "Conversation | None":
        return replace(self, arm=self.arm.origin) if self.arm.origin else None

    def stored(self, store: Store) -> Transcript | None:
        """Its finished transcript. With a corrected gold it runs again, from stored replies."""
        found = store.transcript(self.id)
        return found if found and found.status == "done" and found.item == self.item else None

    def _place(self) -> list[object]:
        return [self.arm.scope, self.item.id, self.repeat, self.seed]

    async def run(self, caller: Caller, origin: Transcript | None) -> Transcript:
        """A fork replays its origin's turns up to the first edited one, and then runs live."""
        setup, item = self.arm.setup, self.item
        editor = self.arm.intervention and Editor(self.arm.intervention, item)
        blank = Transcript(
            id=self.id, item=item, condition=self.arm.name, repeat=self.repeat, turns=[]
        )
        fork, replayed = None, []
        if origin and editor:
            fork = Fork(transcript=origin.id, turn=editor.first_turn(origin.turns))
            replayed = origin.turns if fork.turn is None else origin.turns[: fork.turn + 1]
            if origin.status == "failed" and fork.turn is None:
                return _failed(blank, f"its origin failed: {origin.error}")
        talk = Talk(
            item,
            setup.wording,
            setup.common.names,
            seed=digest((self.origin or self)._place()),
            draw=partial(self._draw, caller, replayed),
            edit=editor.heard if editor else lambda _: None,
        )
        outcome, error = Outcome(None), None
        try:
            outcome = await setup.protocol.run(talk)
        except CallFailed as failure:
            error = str(failure)
        turns = talk.published()
        if fork and editor:
            fork = fork.model_copy(update={"removed_answer": editor.removed_answer})
        transcript = blank.model_copy(update={"turns": turns, "fork": fork})
        return _failed(transcript, error) if error else _graded(transcript, outcome)

    async def _draw(
        self, caller: Caller, replayed: list[Turn], agent: Agent, messages: list[Message], turn: int
    ) -> Turn:
        if turn < len(replayed):
            return replayed[turn]
        setup, place = self.arm.setup, [*self._place(), turn]
        # A seed of its own for each call keeps repeats and voters independent, yet repeatable.
        body: Body = {"messages": messages, "seed": int(digest(place), 16) % 2**31}
        if (temperature := setup.temperature(agent.seat)) is not None:
            body["temperature"] = temperature
        reply = await caller.ask(setup.models[agent.seat], body, place)
        return Turn(speaker=agent.speaker, **reply.model_dump(exclude={"cost"}))


def _failed(transcript: Transcript, error: str) -> Transcript:
    return transcript.model_copy(update={"status": "failed", "error": error})


def _graded(transcript: Transcript, outcome: Outcome) -> Transcript:
    correct = is_right(transcript.item, outcome.answer, outcome.gave_up)
    result = {"answer": outcome.answer, "tie": outcome.tie, "debate": outcome.debate}
    return transcript.model_copy(update={"correct": correct, **result})
