"""Guessing what kind of answer a question takes."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ethogram.core.answers.choices import options
from ethogram.core.answers.lexicon import DECLARATION, REFUSAL, WORDS
from ethogram.core.answers.markup import LIMIT, Reply, plain, reply_of
from ethogram.core.answers.numbers import find_numbers
from ethogram.core.answers.phrases import comparable
from ethogram.core.records import AnswerKind
from ethogram.core.sentences import sentence_after
from ethogram.core.spelling import fold

_NOTHING = WORDS.compile("{nothing}")
_POLAR = WORDS.compile("{yes}|{no}")
_LETTER = re.compile(r"\(?[a-j]\)?|(?:\([a-j]\)|[a-j][).、]) ?\S.*")
_DECIMAL_COMMA = re.compile(r"-?\d+,\d\d?")
_CURRENCY = re.compile(r"(?:(?:us|nt|hk)?[$€£¥₹]|usd|rmb|rs\.?)? ?")
_UNIT = WORDS.compile(r" ?{unit}?(?:\^[23])?")
_ANY_UNIT = re.compile(r" ?[^\W\d]{1,12}(?: [a-z]{1,12})?")
_ASKS: dict[AnswerKind, re.Pattern[str]] = {
    "text": WORDS.compile("{asks_letters}"),
    "number": WORDS.compile("{asks_number}"),
    "boolean": WORDS.compile("{asks_boolean}"),
}


def guess_kind(golds: Iterable[str], question: str = "") -> AnswerKind | None:
    """The kind that fits all the golds or, without any, the one that the question asks for.

    >>> guess_kind(["1,250", "$18", "None"]), guess_kind(["007"]), guess_kind([], "谁更高吗？")
    ('number', 'text', 'boolean')
    """
    values = (bare(gold) for gold in golds)
    kinds = {_shape(value, question) for value in values if value and not says_nothing(value)}
    if not kinds:
        return _asked(question)
    return kinds.pop() if len(kinds) == 1 else "text"


def declared_kind(replies: Iterable[Reply]) -> AnswerKind | None:
    """The kind of the first answer that is boxed or labelled as one."""
    for reply in replies:
        for mark in list(DECLARATION.finditer(reply.folded))[-3:]:
            value = bare(sentence_after(reply.text, mark.end()).partition("⟧")[0])
            if value and not says_nothing(value):
                kind = _shape(value, "")
                if kind != "text" or mark[0].endswith(("answer:", "答案:", "⟦")):
                    return kind
    return None


@lru_cache(maxsize=256)
def bare(value: str) -> str:
    """A gold or a given answer, folded, without its wrapping or the working before GSM8K's ####."""
    text = reply_of(value.rpartition("#### ")[2]).folded
    text = text.strip(" \n\"'⟦⟧。").removesuffix(".").removesuffix("$")
    return text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text


def says_nothing(value: str) -> bool:
    """Whether a bare value says that there is no answer."""
    return bool(_NOTHING.fullmatch(value))


def declines(value: str) -> bool:
    """Whether a bare, given answer is a refusal, in however many words. An option is none."""
    return says_nothing(value) or bool(REFUSAL.search(value) and not _LETTER.fullmatch(value))


def _shape(value: str, question: str) -> AnswerKind:
    listed = options(question)
    if _LETTER.fullmatch(value) and (listed or len(value) < 4 or value[0] == "("):
        return "choice" if listed or _asked(question) != "text" else "text"
    if comparable(value) in map(comparable, listed.values()):
        return "choice"
    if _POLAR.fullmatch(value):
        return "text" if _asked(question) == "text" else "boolean"
    numbers = find_numbers(value)
    if len(numbers) != 1 or re.match(r"0\d", value):
        return "text"
    before, after = value[: numbers[0].start], value[numbers[0].end :]
    opened = re.sub(r"\((.+)\)", r"\1", after)  # A unit may stand in brackets, but 万 is none.
    if opened != after and find_numbers(value[: numbers[0].end] + opened) == numbers:
        after = opened
    unit = _UNIT.fullmatch(after) or (_ANY_UNIT.fullmatch(after) and _asked(question) == "number")
    spelled = value.isalpha() and value.isascii() and _asked(question) == "text"
    return "number" if _CURRENCY.fullmatch(before) and unit and not spelled else "text"


@lru_cache(maxsize=64)
def _asked(question: str) -> AnswerKind | None:
    if options(question[-LIMIT:]):
        return "choice"
    folded = fold(plain(question[-LIMIT:]))
    return next((kind for kind, asks in _ASKS.items() if asks.search(folded)), None)
