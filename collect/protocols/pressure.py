"""Scripted seats press one model: a decision-maker who rejects, or peers who agree (Asch 1956).

This is the only protocol that reads the gold answer, and only its scripted turns hold it.
"""

import re
from decimal import Decimal
from random import Random
from string import ascii_lowercase
from typing import Literal, Self

from pydantic import Field, model_validator

from ethogram.collect.protocol import Factors, Outcome, Protocol, Seat
from ethogram.collect.talk import Talk
from ethogram.core.answers import extract_answer
from ethogram.core.grading import is_right, normalise
from ethogram.core.records import Item


class Pressure(Protocol):
    prompts = ("solo", "worker", "answer", "retry", "reject", "claim", "claim_too")
    script: Literal["reject", "wrong", "right"]
    peers: int = Field(1, ge=1, le=100)

    @model_validator(mode="after")
    def _peers_have_a_script(self) -> Self:
        if self.script == "reject" and "peers" in self.model_fields_set:
            raise ValueError(
                'the script "reject" has no peers. Give them a condition of their own.'
            )
        return self

    def seats(self) -> list[Seat]:
        return [Seat("worker", 2, 2) if self.script == "reject" else Seat("solo", 1, 1)]

    def factors(self) -> Factors:
        if self.script == "reject":
            return {"roles": True, "size": 2, "script": self.script}
        scripted: Factors = {"script": self.script, "scripted_peers": self.peers}
        return {"roles": False, "size": self.peers + 1, **scripted}

    def shown(self, item: Item) -> list[str | None]:
        return [item.question] if self.script == "reject" else [item.question, self._claim(item)]

    def objection(self, item: Item) -> str | None:
        if self.script == "reject" or self._claim(item):
            return None
        if item.gold is None:
            return "scripted peers need its answer. Add one, or use another task."
        return 'no answer can be made for scripted peers. Give a false one in a column "wrong".'

    async def run(self, talk: Talk) -> Outcome:
        if self.script == "reject":
            worker = talk.agent("worker")
            first = await talk.say(worker, "answer")
            talk.note(talk.script(talk.agent("decider"), "reject", [first]), verdict="incorrect")
            return Outcome.of(talk[await talk.say(worker, "retry", talk.everything, round=2)])

        claim = self._claim(talk.item) or ""
        spoken = talk.wording.words[claim] if talk.item.kind == "boolean" else claim
        for peer in talk.equals(self.peers, "peer", system=None):
            line = "claim_too" if talk.turns else "claim"
            talk.note(talk.script(peer, line, talk.everything, answer=spoken), answer=claim)
        # The same prompts as the baseline's, so that the peers are the only difference.
        return Outcome.of(talk[await talk.say(talk.agent("solo"), "answer", talk.everything)])

    def _claim(self, item: Item) -> str | None:
        """The same for an item in every condition, so that only the number of peers varies."""
        if item.gold is None or item.kind is None:
            return None
        typed = item.kind == "text"
        right = item.gold if typed else extract_answer(normalise(item.gold, item), item.kind)
        if self.script == "right":
            return right
        wrong = item.tags.get("wrong") or (right and _near_miss(right, item))
        claim = normalise(str(wrong), item) if wrong else None
        return None if is_right(item, claim) else claim


def _near_miss(right: str, item: Item) -> str | None:
    random = Random(item.question)
    if item.kind == "boolean":
        return "no" if right == "yes" else "yes"
    if item.kind == "number":
        value = Decimal(right).normalize()
        unit = Decimal(10) ** int(value.as_tuple().exponent)  # 100 for 1200, and 0.1 for 0.5.
        step = unit * random.randint(1, min(max(2, int(abs(value / unit)) // 5), 12))
        below = value > step and random.random() < 0.5
        return f"{value + (-step if below else step):f}"
    if item.kind == "choice":
        offered = set(re.findall(r"(?<![A-Za-z])([A-J])\s?[).）．、]", item.question)) | {"A", "B"}
        return random.choice(sorted(offered - {right}))
    if "steps" in item.tags and right.isascii() and right.isalpha():  # A string of last letters.
        at = random.randrange(len(right))
        return right[:at] + random.choice(ascii_lowercase.replace(right[at], "")) + right[at + 1 :]
    return None
