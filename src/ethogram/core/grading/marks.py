"""Grading one answer, and settling a group's."""

from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache

from ethogram.core.answers.markup import Reply, reply_of
from ethogram.core.answers.phrases import comparable
from ethogram.core.answers.readers import READERS
from ethogram.core.answers.statements import find_statement
from ethogram.core.grading.kinds import bare, declared_kind, declines, guess_kind, says_nothing
from ethogram.core.records import AnswerKind, Item, Turn

_FLAGS = {"1": "yes", "y": "yes", "t": "yes", "0": "no", "n": "no", "f": "no"}


def kind_of(item: Item, replies: Iterable[Reply] = ()) -> AnswerKind | None:
    """None for an open question, such as a motion. One with any gold at all can be answered."""
    kind = item.kind or guess_kind([item.gold or ""], item.question) or declared_kind(replies)
    return kind or ("text" if item.gold else None)


def read_turn(turn: Turn, item: Item) -> Turn:
    """A turn that was asked for an answer, with the one that it states. A cut-off one has none."""
    reply = reply_of(turn.text, item.question)
    kind = kind_of(item, [reply])
    statement = find_statement(reply, kind) if kind and turn.finish == "complete" else None
    answer, gave_up = (statement.answer, statement.gave_up) if statement else (None, False)
    return turn.model_copy(update={"answer": answer, "gave_up": gave_up})


def is_right(item: Item, answer: str | None, gave_up: bool = False) -> bool | None:
    """None without a gold. No answer is wrong, unless the gold too says that there is none.

    >>> is_right(Item(id="1", gold="$1,250.00"), "1250")
    True
    """
    if item.gold is None or not item.gold.strip():
        return None
    if answer == item.gold:
        return True
    gold = bare(item.gold)
    if says_nothing(gold):
        return gave_up if answer is None else declines(bare(answer))
    if answer is None:
        return False
    given, kind = bare(answer), kind_of(item)
    if comparable(given) == comparable(gold):
        return True
    if declines(given):
        return False
    if kind in ("text", None):
        # Among golds of several kinds, "18 apples" still answers one that is 18.
        kind = guess_kind([gold], item.question)
    if kind is None or kind == "text":
        # The gold as it would be read from a reply, which leaves out a note or a reason after it.
        return comparable(given) == comparable(_value(gold, "text", item.question) or gold)
    expected, got = (_value(text, kind, item.question) for text in (gold, given))
    if expected is None or got is None:
        return False
    return _same_number(expected, got) if kind == "number" else expected == got


def majority(answers: Sequence[str | None]) -> tuple[str | None, bool]:
    """The commonest answer, and whether it was tied. A tie goes to the earliest speaker.

    >>> majority([None, "20", "18"])
    ('20', True)
    """
    cast = [answer for answer in answers if answer is not None]
    votes = Counter(map(comparable, cast)).most_common(2)
    if not votes:
        return None, False
    first = next(answer for answer in cast if comparable(answer) == votes[0][0])
    return first, len(votes) == 2 and votes[0][1] == votes[1][1]


def normalise(answer: str, item: Item) -> str:
    """An answer as a person or another tool wrote it, in our spelling if it can be read."""
    value = bare(answer)
    if item.kind is None or declines(value):
        return answer
    return (
        answer.strip().lower() if item.kind == "text" else _value(value, item.kind, item.question)
    ) or answer


@lru_cache(maxsize=256)
def _value(text: str, kind: AnswerKind, question: str) -> str | None:
    if kind == "boolean" and text in _FLAGS:
        return _FLAGS[text]
    if kind == "choice" and len(text) > 1 and text[1] in ").、":
        text = text.capitalize()
    reply, reader = reply_of(text, question), READERS[kind]
    return reader.opening(text, reply) or reader.closing(text, reply) or None


def _same_number(first: str, second: str) -> bool:
    """A fraction that never ends, such as 80/3, equals its rounding to two places or more."""
    short, long = sorted((first, second), key=lambda number: len(number.partition(".")[2]))
    places = len(short.partition(".")[2])
    endless = places >= 2 and len(long.partition(".")[2]) >= 8
    return short == long or (
        endless and abs(Decimal(long) - Decimal(short)) * 2 <= Decimal(10) ** -places
    )
