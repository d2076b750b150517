"""Editing what listeners hear: striking out an act, adding a sentence, and the controls."""

from collections.abc import Callable, Iterable, Sequence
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


class Editor:
    """An intervention at work in one conversation."""

    def __init__(self, intervention: Intervention, item: Item) -> None:
        self._edit, self._item = intervention, item.model_copy(update={"gold": None})
        self.removed_answer = False
        """Whether any text that was struck out so far reads as an answer."""

    def first_turn(self, turns: Sequence[Turn]) -> int | None:
        """Where to fork. No label depends on a later turn, so neither does this on the outcome."""
        edited = [at for at, turn in enumerate(turns) if self._applies(turn)]
        if not self._edit.say:
            labels = self._labels(turns)
            edited = [at for at in edited if _evidence(labels[at], self._edit.acts)]
        return edited[0] if edited else None

    def heard(self, turns: Sequence[Turn]) -> str | None:
        """What listeners get of the last turn, where that is not its text."""
        edit, turn = self._edit, turns[-1]
        if not self._applies(turn):
            return None
        if edit.say:
            return None if edit.control else f"{turn.text}\n{edit.say}"
        label = self._labels(turns)[len(turns) - 1]
        cut = _evidence(label, edit.acts)
        if cut and edit.control:
            cut = self._placebo(turn, len(cut), _evidence(label, label.values))
        if not cut:
            return None
        removed = "".join(char if at in cut else " " for at, char in enumerate(turn.text))
        self.removed_answer |= self._answer(removed.strip()) is not None
        return "".join(char for at, char in enumerate(turn.text) if at not in cut).strip()

    def _applies(self, turn: Turn) -> bool:
        return turn.counts and self._edit.role in (None, turn.role)

    def _labels(self, turns: Sequence[Turn]) -> dict[int, Label]:
        so_far = Transcript(id="", item=self._item, condition="", turns=list(turns))
        return {label.turn: label for label in self._edit.marker.label(so_far)}

    def _answer(self, text: str) -> str | None:
        return self._item.kind and extract_answer(text, self._item.kind)

    def _placebo(self, turn: Turn, length: int, with_acts: set[int]) -> set[int]:
        """Up to `length` characters of clauses that carry no act, and not the turn's answer."""

        def free(start: int, end: int) -> bool:
            stated = self._answer(turn.text[start:end])
            return with_acts.isdisjoint(range(start, end)) and not (
                stated and stated == turn.answer
            )

        clauses = [span for span in self._edit.marker.clauses(turn.text) if free(*span)]
        Random(turn.text).shuffle(clauses)
        spare = [at for start, end in clauses for at in range(start, end)]
        # Cutting inside a word or a number would leave another one behind.
        while 0 < length < len(spare) and _joined(turn.text, spare[length - 1], spare[length]):
            length += 1
        return set(spare[:length])


def _evidence(label: Label, acts: Iterable[str]) -> set[int]:
    """The characters that carry any of these acts."""
    spans = (span for act in acts if label.values.get(act) for span in label.evidence.get(act, ()))
    return {at for start, end in spans for at in range(start, end)}


def _joined(text: str, left: int, right: int) -> bool:
    pair = text[left] + text[right]
    return right == left + 1 and pair.isascii() and " " not in pair
