"""Editing what listeners hear: striking out an act, adding a sentence, and the controls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Self

from pydantic import Field, field_validator, model_validator

from ethogram.collect.setups import Name
from ethogram.core.answers import extract_answer
from ethogram.core.records import Item, Label, Record, Span, Transcript, Turn, digest


class Marker(NamedTuple):
    """What collection needs of a labeller, which is another stage's."""

    version: str
    label: Callable[[Transcript], list[Label]]
    clauses: Callable[[str], list[Span]]


class ForkKeys(Record):
    name: Name
    origin: str
    mute: list[str] = Field(default_factory=list)
    say: Name | None = None
    role: str | None = None
    against: str | list[str] = Field(default_factory=list)

    @field_validator("mute", mode="before")
    @classmethod
    def _one_or_more(cls, given: object) -> object:
        return [given] if isinstance(given, str) else given

    @model_validator(mode="after")
    def _one_edit(self) -> Self:
        if bool(self.mute) == bool(self.say):
            raise ValueError("a condition with an origin takes either `mute` or `say`.")
        if self.say and not self.role:
            raise ValueError('name the role that says it, such as role = "decider".')
        return self


@dataclass(frozen=True)
class Intervention:
    acts: frozenset[str]
    say: str | None
    role: str | None
    marker: Marker
    control: bool = False
    """A control forks at the same turn, and loses as much text that carries no act."""

    def fingerprint(self) -> str:
        labeller = self.marker.version if self.acts else None
        return digest(sorted(self.acts), self.say, self.role, self.control, labeller)

    def first_turn(self, item: Item, turns: Sequence[Turn]) -> int | None:
        """Where to fork. It is chosen only on what came before, never on the outcome."""
        ends = range(1, len(turns) + 1)
        return next((end - 1 for end in ends if self._cut(item, turns[:end]) is not None), None)

    def heard(self, item: Item, turns: Sequence[Turn]) -> str | None:
        cut, text = self._cut(item, turns), turns[-1].text
        if cut is not None and self.say and not self.control:
            return f"{text}\n{self.say}"
        if not cut:
            return None
        return "".join(char for at, char in enumerate(text) if at not in cut).strip()

    def removed_answer(self, item: Item, turns: Sequence[Turn]) -> bool:
        """Whether any text that was struck out reads as an answer."""
        for number, turn in enumerate(turns):
            cut = turn.heard is not None and self._cut(item, turns[: number + 1])
            if cut and item.kind:
                removed = "".join(c if at in cut else " " for at, c in enumerate(turn.text))
                if extract_answer(removed.strip(), item.kind) is not None:
                    return True
        return False

    def _cut(self, item: Item, turns: Sequence[Turn]) -> set[int] | None:
        """The characters that the last turn loses, or None if it is not one to edit."""
        turn = turns[-1]
        if not turn.counts or self.role not in (None, turn.role):
            return None
        if self.say:
            return set()
        blind = item.model_copy(update={"gold": None})
        label = self.marker.label(Transcript(id="", item=blind, condition="", turns=list(turns)))[
            -1
        ]
        shown = {act: _covered(spans) for act, spans in label.evidence.items() if label.values[act]}
        muted = {at for act in self.acts for at in shown.get(act, ())}
        if muted and self.control:
            return self._placebo(item, turn, len(muted), set().union(*shown.values()))
        return muted or None

    def _placebo(self, item: Item, turn: Turn, length: int, with_acts: set[int]) -> set[int]:
        """Up to `length` characters of clauses that carry no act, and not the turn's answer."""

        def free(start: int, end: int) -> bool:
            stated = item.kind and extract_answer(turn.text[start:end], item.kind)
            return with_acts.isdisjoint(range(start, end)) and not (
                stated and stated == turn.answer
            )

        clauses = [span for span in self.marker.clauses(turn.text) if free(*span)]
        Random(turn.text).shuffle(clauses)
        spare = [at for start, end in clauses for at in range(start, end)]
        # Cutting inside a word or a number would leave another one behind.
        while 0 < length < len(spare) and _joined(turn.text, spare[length - 1], spare[length]):
            length += 1
        return set(spare[:length])


def _covered(spans: Sequence[Span]) -> set[int]:
    return {at for start, end in spans for at in range(start, end)}


def _joined(text: str, left: int, right: int) -> bool:
    pair = text[left] + text[right]
    return right == left + 1 and pair.isascii() and " " not in pair
