"""One conversation, as a protocol sees it: agents speak, and each turn is known by its number."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from ethogram.collect.history import Agent, History, Names
from ethogram.collect.prompts import Wording
from ethogram.core.grading import read_turn
from ethogram.core.models.faults import CallFailed
from ethogram.core.models.messages import Message
from ethogram.core.records import Item, Turn
from ethogram.core.verdicts import read_review

Draw = Callable[[Agent, list[Message], int], Awaitable[Turn]]
"""Gets the turn with this number from the agent's model."""
Edit = Callable[[Sequence[Turn]], str | None]
"""What listeners get of the last of these turns, where that is not its text."""

_OPENING = re.compile(r"\s*[^\n.。!！]{1,40}[\n.。!！]")


class _Cue(NamedTuple):
    agent: Agent
    instruction: str
    moment: int
    """The same for turns that were spoken together."""


class Talk:
    def __init__(
        self, item: Item, wording: Wording, names: Names, seed: str, draw: Draw, edit: Edit
    ) -> None:
        self.item, self.wording = item, wording
        self.random = Random(seed)
        self.turns: list[Turn] = []
        self._names, self._draw, self._edit = names, draw, edit
        self._cues: list[_Cue] = []
        self._edited = 0

    def __getitem__(self, turn: int) -> Turn:
        return self.turns[turn]

    @property
    def everything(self) -> list[int]:
        return list(range(len(self.turns)))

    def agent(self, seat: str, system: str | None = None, **values: str) -> Agent:
        """The agent in a seat whose name is its role, and by default its system prompt's too."""
        return Agent(seat, self.wording.names.get(seat, seat), seat, system or seat, values)

    def equals(self, count: int, role: str, system: str | None) -> list[Agent]:
        name = self.wording.names["agent"]
        return [
            Agent(f"agent{n}", name.format(number=n), role, system) for n in range(1, count + 1)
        ]

    async def say(
        self, agent: Agent, prompt: str, sees: Sequence[int] = (), round: int = 1, **values: str
    ) -> int:
        return (await self.together([agent], prompt, sees, round, **values))[0]

    async def together(
        self,
        agents: Sequence[Agent],
        prompt: str,
        sees: Sequence[int] = (),
        round: int = 1,
        **values: str,
    ) -> list[int]:
        """The agents speak at the same time, so none of them sees the others' new turns."""
        first = len(self.published())
        cues = [_Cue(agent, self._text(prompt, agent, **values), first) for agent in agents]
        draws = [
            self._draw(cue.agent, self._messages(cue, sees), number)
            for number, cue in enumerate(cues, first)
        ]
        # Every call is awaited even if one fails, so that each paid reply is stored.
        drawn = await asyncio.gather(*draws, return_exceptions=True)
        for cue, turn in zip(cues, drawn, strict=True):
            if isinstance(turn, BaseException):
                raise turn
            if self.wording.prompts[prompt].answers:
                turn = read_turn(turn, self.item)
            ordered = self.wording.orders(*filter(None, (cue.agent.system, prompt)))
            self._keep(cue, turn, prompt, sees=list(sees), round=round, ordered=ordered)
            if turn.finish == "filtered":
                raise CallFailed(f"{turn.model}: the server's content filter withheld a reply")
        return self.everything[first:]

    async def rule(
        self,
        agent: Agent,
        prompt: str,
        sees: Sequence[int],
        round: int = 1,
        read: Callable[[str], str | None] = read_review,
        **values: str,
    ) -> list[int]:
        """Asks for a verdict, and once more if it is unreadable. The last turn holds the result."""
        turns: list[int] = []
        for name in (prompt, f"{prompt}_again"):
            turns.append(await self.say(agent, name, [*sees, *turns], round, **values))
            verdict = read(_ruling(self.turns[-1]))
            self.note(turns[-1], verdict=verdict or "unreadable")
            if verdict:
                break
        return turns

    def script(self, agent: Agent, line: str, sees: Sequence[int] = (), **values: str) -> int:
        """A turn that no model wrote, and that is marked so."""
        turn = Turn(speaker=agent.speaker, text=self._text(line, agent, **values), scripted=True)
        self._keep(_Cue(agent, "", len(self.turns)), turn, line, sees=list(sees), round=1)
        return len(self.turns) - 1

    def note(self, turn: int, **fields: Any) -> None:
        """Records what the protocol has read from a turn."""
        self.turns[turn] = self.turns[turn].model_copy(update=fields)

    def published(self) -> list[Turn]:
        """The turns, each edited for its listeners once the protocol has read its verdict."""
        for number in range(self._edited, len(self.turns)):
            self.note(number, heard=self._edit(self.turns[: number + 1]))
        self._edited = len(self.turns)
        return self.turns

    def _keep(self, cue: _Cue, turn: Turn, prompt: str, **fields: Any) -> None:
        self.turns.append(turn)
        self._cues.append(cue)
        self.note(-1, role=cue.agent.role, step=self.wording.prompts[prompt].step, **fields)

    def _text(self, prompt: str, agent: Agent, **values: str) -> str:
        known = {
            "question": self.item.question,
            "format": self.wording.answer_format(self.item.kind),
            "speaker": agent.speaker,
        }
        return self.wording.text(prompt, {**known, **agent.values, **values})

    def _messages(self, cue: _Cue, sees: Sequence[int]) -> list[Message]:
        agent = cue.agent
        history = History(self._text(agent.system, agent) if agent.system else "", self._names)
        history.tell(self._text("question", agent))
        # Of turns spoken together its own comes first, since it had not heard the others.
        order = sorted(sees, key=lambda n: (self._cues[n].moment, self._cues[n].agent != agent))
        for number in order:
            turn, earlier = self.turns[number], self._cues[number]
            if earlier.agent == agent:
                history.tell(earlier.instruction)
                history.recall(turn.text)
            else:
                heard = turn.text if turn.heard is None else turn.heard
                history.hear(earlier.agent, self._text("heard", earlier.agent), heard)
        history.tell(cue.instruction)
        return history.messages


def _ruling(turn: Turn) -> str:
    """Reasons that were cut off could have led anywhere, so only a short opening counts then."""
    if turn.finish == "complete":
        return turn.text
    opening = _OPENING.match(turn.text)
    return opening[0] if opening and len(opening[0].split()) <= 2 else ""
