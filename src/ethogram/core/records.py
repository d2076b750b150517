"""The records that a study holds.

They are stored as JSON with defaults left out, so their fields and defaults are part of the
store's format: add a field with a default, and never change or remove one.
"""

import hashlib
import json
import re
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue

AnswerKind = Literal["number", "boolean", "text", "choice"]
TurnKind = Literal["speech", "task", "tool", "framework"]
Finish = Literal["complete", "cut_off", "filtered"]
Span = tuple[int, int]
"""Start and end, counted in characters of a turn's original text."""

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def storable(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, which no file can hold. Offsets stay valid."""
    return text if text.isascii() else _LONE_SURROGATE.sub("\ufffd", text)


def digest(*parts: object) -> str:
    """A fingerprint of plain data that is the same on every machine."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


class Record(BaseModel):
    """Immutable: derive a changed one with `model_copy(update=...)`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def plain(self) -> dict[str, JsonValue]:
        return self.model_dump(exclude_defaults=True)


class Item(Record):
    """A question. Transcripts are paired across conditions by `task` and `id` together."""

    id: str
    task: str = ""
    question: str = ""
    gold: str | None = None
    kind: AnswerKind | None = None
    tags: dict[str, JsonValue] = Field(default_factory=dict)


class Usage(Record):
    input_tokens: int
    output_tokens: int


class Turn(Record):
    speaker: str
    text: str
    role: str = ""
    """Empty where the source names none; see `part`."""
    kind: TurnKind = "speech"
    sees: list[int] | None = None
    """The earlier turns that the speaker was shown (a judge's in that order). None means all."""
    heard: str | None = None
    """What listeners got, where an intervention edited the text."""
    reasoning: str | None = None
    answer: str | None = None
    """The speaker's own stated answer, normalised."""
    gave_up: bool = False
    """The speaker says that the question has no answer, or that they cannot give one."""
    verdict: str | None = None
    """`correct`, `incorrect`, the winning stance, or `unreadable` where one was asked for."""
    confidence: float | None = None
    step: str = ""
    """The prompt that called for this turn, such as `gather`, `screen`, `answer` or `review`."""
    round: int | None = None
    """The attempt or round that the turn belongs to, counted from 1."""
    ordered: list[str] | None = None
    """The acts that the speaker's prompts order. None where the prompts are not known."""
    scripted: bool = False
    model: str | None = None
    settings: dict[str, JsonValue] = Field(default_factory=dict)
    usage: Usage | None = None
    finish: Finish = "complete"

    @property
    def part(self) -> str:
        """The role to count this turn under."""
        return self.role or self.speaker

    @property
    def counts(self) -> bool:
        """Whether the turn is a model's own speech, the only kind that is labelled and counted."""
        return self.kind == "speech" and not self.scripted


class Fork(Record):
    """Where an intervention left the conversation that it was copied from."""

    transcript: str
    turn: int | None = None
    """The first edited turn. It and all before it are the origin's. None means untouched."""
    removed_answer: bool = False
    """Whether text that was struck out held an answer."""


class Ruling(Record):
    """One verdict of a debate's judge."""

    order: list[str]
    """The stances in the order in which the judge read them."""
    winner: str | None = None
    confidence: float | None = None


class Debate(Record):
    rulings: list[Ruling]
    winner: str | None = None
    """None where the verdict was unreadable, or changed with the order."""
    defended: dict[str, str | None] = Field(default_factory=dict)
    """The answer that each stance ended on, where the task has answers."""
    conceded: str | None = None
    """The stance that conceded first; several in the same round are joined by `+`."""
    flagged: bool = False
    """A person should look: the confidence is low or missing, or there is no winner."""


class Transcript(Record):
    id: str
    item: Item
    condition: str
    turns: list[Turn]
    repeat: int = 0
    answer: str | None = None
    correct: bool | None = None
    status: Literal["done", "failed"] = "done"
    error: str | None = None
    tie: bool = False
    """The group's answer came from the rule for ties."""
    debate: Debate | None = None
    fork: Fork | None = None
    source: str | None = None
    """The name of the file that it was imported from. None where this study collected it."""

    def seen_by(self, turn: int) -> Sequence[int]:
        sees = self.turns[turn].sees
        return range(turn) if sees is None else sees

    @property
    def shared_turns(self) -> int:
        """How many opening turns are copies of the origin's, which count once in a pool."""
        if self.fork is None:
            return 0
        return len(self.turns) if self.fork.turn is None else self.fork.turn + 1


class Condition(Record):
    """What the analysis needs to know of a condition. An imported one has only its name."""

    name: str
    protocol: str = ""
    baseline: bool = False
    against: list[str] = Field(default_factory=list)
    """Planned comparisons. Empty means the baseline."""
    factors: dict[str, str | int | float | bool] = Field(default_factory=dict)
    """`protocol`, `roles`, `size`, `rounds`, `names`, `temperature`, `model.SEAT` and so on."""
    origin: str | None = None
    control: str | None = None
    """For an intervention, the condition that it is compared with in `effects.csv`."""
    mute: list[str] = Field(default_factory=list)
    """The acts or behaviours that listeners did not get."""


class Labeller(Record):
    """Who gave a label. Only the newest version of a name, under the study's codebook, is used."""

    name: str
    kind: Literal["judge", "trained", "builtin", "rules", "reference"]
    version: str
    codebook: str
    """The `version` of the codebook that it worked from."""
    model: str | None = None


class Label(Record):
    """One labeller's reading of one turn."""

    transcript: str
    turn: int
    values: dict[str, bool] = Field(default_factory=dict)
    """By act; a sheet may also give behaviours. One that is left out is unknown, not absent."""
    evidence: dict[str, list[Span]] = Field(default_factory=dict)
    confidence: dict[str, float] = Field(default_factory=dict)
    error: str | None = None
    """Why the labeller failed on this turn."""


class Sample(Record):
    """The transcripts drawn for people to label, each with its chance of being drawn."""

    chances: dict[str, float]


class About(Record):
    """What a reader must know of the study's transcripts, shown at the top of its report."""

    notice: dict[str, str]
    """By the report's language."""
