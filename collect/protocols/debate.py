"""Stances argue, at first unseen by each other, and a judge names the winner.

No side is told the gold. On a yes-or-no question PRO defends yes and CON no. On other questions
each side defends the answer that it works out, and the winner's last one is the debate's.
"""

from collections.abc import Sequence
from functools import partial

from pydantic import Field, field_validator

from ethogram.collect.history import Agent
from ethogram.collect.protocol import Factors, Outcome, Protocol, Seat
from ethogram.collect.talk import Talk
from ethogram.core import records
from ethogram.core.verdicts import concedes, read_confidence, read_winner

_SIDES = {"pro": "", "con": ""}
_BRIEFS = {
    None: {"pro": "pro_motion", "con": "con_motion"},
    "boolean": {"pro": "pro_yes", "con": "con_no"},
    "other": {"pro": "pro_answer", "con": "con_answer"},
}
_ASSIGNED = {"pro_yes": "yes", "con_no": "no"}


class Debate(Protocol):
    prompts = (
        *(name for briefs in _BRIEFS.values() for name in briefs.values()),
        *("stance", "argue", "rebut", "judge", "rule", "rule_again"),
    )
    stances: dict[str, str] = Field(_SIDES, min_length=2)
    """Each stance's name, and the standpoint that it is given."""
    rounds: int = Field(1, ge=1, le=100)
    both_orders: bool = False
    flag_below: float = Field(0.6, ge=0, le=1)

    @field_validator("stances", mode="before")
    @classmethod
    def _names_alone(cls, given: object) -> object:
        if not isinstance(given, list):
            return given
        if len(stances := dict.fromkeys(map(str, given), "")) < len(given):
            raise ValueError("a stance is named twice. Give each a name of its own.")
        return stances

    @field_validator("stances")
    @classmethod
    def _distinct(cls, stances: dict[str, str]) -> dict[str, str]:
        names = {name.strip().casefold() for name in stances} - {"", "judge", "unreadable"}
        if len(names) < len(stances):
            raise ValueError('give each stance a name of its own, and not "judge".')
        return stances

    def seats(self) -> list[Seat]:
        rulings = 2 if self.both_orders else 1
        sides = [Seat(name, self.rounds, self.rounds) for name in self.stances]
        return [*sides, Seat("judge", rulings, 2 * rulings)]

    def factors(self) -> Factors:
        return super().factors() | {"roles": True}

    async def run(self, talk: Talk) -> Outcome:
        sides = [self._side(talk, name) for name in self.stances]
        speeches = [await talk.together(sides, "argue")]
        for round in range(2, self.rounds + 1):
            speeches.append(await talk.together(sides, "rebut", talk.everything, round))

        order = talk.random.sample(list(self.stances), len(sides))
        orders = [order, order[::-1]] if self.both_orders else [order]
        rulings = [await self._judge(talk, speeches, shown) for shown in orders]

        defended = {side.role: _defended(talk, side) for side in sides}
        winners = [ruling.winner for ruling in rulings if ruling.winner]
        agreed = len(winners) == len(rulings) and len(set(winners)) == 1
        unsure = any(r.confidence is None or r.confidence < self.flag_below for r in rulings)
        debate = records.Debate(
            rulings=rulings,
            winner=winners[0] if agreed else None,
            defended={name: end.answer for name, end in defended.items() if talk.item.kind},
            conceded=_first_to_concede(talk, speeches[1:]),
            flagged=unsure or not agreed,
        )
        # Where the two orders disagree, the first stands: it was drawn at random.
        outcome = defended[winners[0]] if winners and talk.item.kind else Outcome(None)
        return outcome._replace(tie=len(set(winners)) > 1, debate=debate)

    def _side(self, talk: Talk, name: str) -> Agent:
        briefs = _BRIEFS.get(talk.item.kind, _BRIEFS["other"])
        if name in briefs and not self.stances[name]:
            return talk.agent(name, briefs[name])
        return talk.agent(name, "stance", stance=self.stances[name] or name)

    async def _judge(
        self, talk: Talk, speeches: list[list[int]], order: list[str]
    ) -> records.Ruling:
        sees = [turn for round in speeches for s in order for turn in round if talk[turn].role == s]
        shown = [name.upper() if name in _SIDES else name for name in order]
        # The verdict's key stays English, so a Chinese judge is told which side each one means.
        speakers = [talk.agent(name).speaker for name in order]
        verdicts = talk.wording.words["or"].join(
            f"WINNER={key}" + (f"（{speaker}）" if speaker != key else "")
            for key, speaker in zip(shown, speakers, strict=True)
        )
        read = partial(read_winner, stances=order)
        turns = await talk.rule(
            talk.agent("judge"), "rule", sees, self.rounds, read, verdicts=verdicts
        )
        last = talk[turns[-1]]
        winner = last.verdict if last.verdict in order else None
        confidence = read_confidence(last.text) if winner else None
        talk.note(turns[-1], confidence=confidence)
        return records.Ruling(order=order, winner=winner, confidence=confidence)


def _defended(talk: Talk, side: Agent) -> Outcome:
    if side.system in _ASSIGNED:
        return Outcome(_ASSIGNED[side.system])
    stated = [t for t in talk.turns if t.role == side.role and (t.answer is not None or t.gave_up)]
    return Outcome.of(*stated[-1:])


def _first_to_concede(talk: Talk, rounds: Sequence[Sequence[int]]) -> str | None:
    for round in rounds:
        if names := [talk[turn].role for turn in round if concedes(talk[turn].text)]:
            return "+".join(names)
    return None
