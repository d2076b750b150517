"""The reader of each kind of answer, and the record of what a reply states."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from ethogram.core.answers import choices, phrases, polar, quantities
from ethogram.core.answers.markup import Reply
from ethogram.core.records import AnswerKind


class Weight(IntEnum):
    PASSING = 0
    """After an "if", or a number in words."""
    PLAIN = 1
    CONCLUDED = 2
    """After a word such as "therefore", or alone in its sentence."""
    STRESSED = 3
    DECLARED = 4


class Statement(NamedTuple):
    answer: str | None
    weight: Weight
    start: int
    end: int
    gave_up: bool = False


class Reader(NamedTuple):
    opening: Callable[[str, Reply], str | None]
    """Reads the value that a text begins with, as after "the answer is"."""
    closing: Callable[[str, Reply], str | None]
    """Reads the value of a clause that declares nothing."""


READERS: dict[AnswerKind, Reader] = {
    "number": Reader(quantities.opening, quantities.closing),
    "boolean": Reader(polar.opening, polar.closing),
    "text": Reader(phrases.opening, phrases.closing),
    "choice": Reader(choices.opening, choices.closing),
}
