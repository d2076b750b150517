"""One line of the JSON Lines exchange format, which is also what every importer gives."""

from typing import Literal, Self

from pydantic import ConfigDict, Field, JsonValue, model_validator

from ethogram.core.codebook import Codebook
from ethogram.core.records import (
    About,
    AnswerKind,
    Condition,
    Debate,
    Fork,
    Item,
    Label,
    Labeller,
    Record,
    Transcript,
    Turn,
)

FORMAT = 1
_ITEM_FIELDS = {
    "id": "item",
    "task": "task",
    "question": "question",
    "gold": "gold",
    "kind": "answer_kind",
    "tags": "tags",
}
_OWN_FIELDS = [name for name in Transcript.model_fields if name != "item"]


class Reading(Record):
    """All that one labeller said of a transcript."""

    labeller: Labeller
    labels: list[Label]


class Design(Record):
    """What belongs to a whole study. An export's first line carries it."""

    conditions: list[Condition] = Field(default_factory=list)
    codebook: Codebook | None = None
    about: About | None = None


class Entry(Record):
    """A transcript with its item's fields at the top. What is left out is worked out on import."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str | None = None
    item: str | None = None
    task: str = ""
    condition: str | None = None
    repeat: int | None = Field(default=None, ge=0, lt=2**31)
    question: str = ""
    gold: str | None = None
    answer_kind: AnswerKind | None = None
    answer: str | None = None
    correct: bool | None = None
    status: Literal["done", "failed"] = "done"
    error: str | None = None
    tie: bool = False
    tags: dict[str, JsonValue] = Field(default_factory=dict)
    debate: Debate | None = None
    fork: Fork | None = None
    source: str | None = None
    turns: list[Turn]
    readings: list[Reading] = Field(default_factory=list)
    """Of each labeller in use, the latest first."""
    sampled: float | None = Field(default=None, gt=0, le=1)
    """The chance with which it was drawn for people to label, if it was."""
    study: Design | None = None
    ethogram: int | None = None
    """The format's number. An export has it, and is taken as it stands, with nothing worked out."""

    @model_validator(mode="before")
    @classmethod
    def _is_readable(cls, fields: dict[str, object]) -> dict[str, object]:
        if fields.get("ethogram") not in (None, FORMAT):
            raise ValueError("a later ethogram wrote this. Upgrade ethogram to read it")
        return fields

    @model_validator(mode="after")
    def _points_at_turns(self) -> Self:
        for at, turn in enumerate(self.turns):
            if turn.sees and not 0 <= min(turn.sees) <= max(turn.sees) < at:
                raise ValueError(f"turn {at} sees {turn.sees}; list earlier turns, counted from 0")
        labelled = (label.turn for reading in self.readings for label in reading.labels)
        if not all(0 <= at < len(self.turns) for at in labelled):
            raise ValueError("a label belongs to a turn that is not there; remove `readings`")
        return self

    def transcript(self, **missing: object) -> Transcript:
        """`missing` gives or replaces fields of this entry."""
        fields = self.__dict__ | missing
        item = Item(**{name: fields[flat] for name, flat in _ITEM_FIELDS.items()})
        return Transcript(item=item, **{name: fields[name] for name in _OWN_FIELDS})


def entry_of(transcript: Transcript, **more: object) -> Entry:
    item = {flat: getattr(transcript.item, name) for name, flat in _ITEM_FIELDS.items()}
    own = {name: getattr(transcript, name) for name in _OWN_FIELDS}
    return Entry.model_validate(item | own | more | {"ethogram": FORMAT})
