"""Choosing, among the numbers of a sentence, the one that answers."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise

from ethogram.core.answers.lexicon import ALTERNATIVE, UNSURE, WORDS, after_lead
from ethogram.core.answers.markup import Reply, plain
from ethogram.core.answers.numbers import Number, find_numbers
from ethogram.core.spelling import fold

_SIGN = "[ $€£¥⟦]{0,3}$"
_NAMING = WORDS.compile("{naming}[:=]?" + _SIGN)
_NAMED = WORDS.compile("{named}")
_IDIOM = WORDS.compile("{idiom}")
_CIRCUMSTANCE = WORDS.compile("{circumstance}" + _SIGN)
_CIRCUMSTANCE_AFTER = WORDS.compile("{circumstance_after}")
_COPULA = WORDS.compile("(?:{copula}|:)" + _SIGN)
_RATING = WORDS.compile(r"\bconfidence\b|置信度")
_REASON = WORDS.compile(
    r"\b(?:because|since|which is(?!.*=))\b|因为|, \$?\d+ (?:more|less|fewer)\b"
)
_EQUALS = re.compile("(?:[=≈]|equals|等于)" + _SIGN)
_WORKED_ON = re.compile(
    r"[xyn]\b|%?\)?(?: [a-z]+|[一-鿿]{1,2})? ?(?:[-+×*÷x] ?[$(]*\d|/ ?[$(]+\d)"
    r"|(?:(?: [a-z]+){2,5}|[一-鿿]{3,6}) ?[+×*÷] ?[$(]*\d"  # After so many words, a dash is a dash.
)
_RESTATED = re.compile(r"%? ?= ?\$?")
_OPERAND = re.compile(r"(?:[\w)] ?[+×÷]|[\w)](?:\*| \* )|[\d)] ?[-x]|[一-鿿]-)[ $(]{0,3}$")
_IRRATIONAL = re.compile(r" ?[π√]")
_COUNTED = re.compile("(?:(?<=how many )|(?<=多少))(?:[a-z]{3,}|[一-鿿]{1,2})")
_BRACKETED = re.compile(r"\([^()]*\)")


def opening(text: str, reply: Reply) -> str | None:
    """The number that a text begins with, or that a sum which it begins with comes to."""
    folded = fold(text).partition("⟧")[0]
    lead = after_lead(folded)
    numbers = _counted(folded)
    if _IRRATIONAL.match(folded, lead):
        return UNSURE
    if not numbers or numbers[0].start > lead:
        return None
    first = numbers[0]
    if _WORKED_ON.match(folded, first.end) or _RESTATED.match(folded, first.end):
        results = [number for number in numbers if _follows(_EQUALS, folded, number)]
        # Under the heading "Answer:", a sum may be only the first step.
        if "=" in reply.text.rpartition(text)[2]:
            return None
        return results[-1].value if results else UNSURE
    return _settled(folded, first, numbers)


def closing(text: str, reply: Reply) -> str | None:
    folded = fold(text)
    found = _counted(folded)
    numbers = [number for number in found if not _operand(folded, number)]
    if not numbers or _RATING.search(folded, 0, numbers[0].start):
        return None
    signs = _signs(folded, reply)
    while len(numbers) > 1 and (sign := next(signs, None)):
        scores = [sign(number) for number in numbers]
        best = max(scores)
        numbers = [n for n, score in zip(numbers, scores, strict=True) if score == best]
    return _settled(folded, numbers[-1], found)


@lru_cache(maxsize=64)
def numbers_in(text: str) -> frozenset[str]:
    return frozenset(number.value for number in find_numbers(fold(plain(text))))


def _signs(folded: str, reply: Reply) -> Iterator[Callable[[Number], int]]:
    """Signs of the answer, the surest first. Each decides among what the earlier ones left."""
    yield lambda n: any(n.value in numbers_in(bold) for bold in reply.stressed)
    reason = _REASON.search(folded)
    yield lambda n: not reason or n.start < reason.start()
    outside = _BRACKETED.sub(lambda inner: " " * len(inner[0]), folded)
    yield lambda n: outside[n.start] != " "
    yield lambda n: folded[n.start].isdigit() or folded[n.end - 1].isdigit()
    counted = _COUNTED.findall(fold(reply.question))[-1:]
    yield lambda n: any(folded[n.end :].lstrip().startswith(noun) for noun in counted)
    result = _last_result(reply)
    yield lambda n: n.value == result or not _circumstantial(folded, n)
    yield lambda n: folded.count(", ", 0, n.start) + folded.count("，", 0, n.start)
    yield lambda n: n.value == result
    yield lambda n: _follows(_EQUALS, folded, n)
    yield lambda n: n.value not in numbers_in(reply.question)
    yield lambda n: _follows(_COPULA, folded, n)


def _operand(folded: str, number: Number) -> bool:
    return bool(_WORKED_ON.match(folded, number.end)) or _follows(_OPERAND, folded, number)


def _circumstantial(folded: str, number: Number) -> bool:
    after = _CIRCUMSTANCE_AFTER.match(folded, number.end)
    return bool(after) or _follows(_CIRCUMSTANCE, folded, number)


def _last_result(reply: Reply) -> str | None:
    _, equals, rest = reply.folded.rpartition("=")
    numbers = find_numbers(rest[:30]) if equals else []
    return numbers[0].value if numbers else None


def _counted(folded: str) -> list[Number]:
    """The numbers that count something, unlike those in "step 2", "not 20" and 一共."""
    return [
        number
        for number in find_numbers(folded)
        if not _follows(_NAMING, folded, number)
        and not _NAMED.match(folded, number.end)
        and not (folded[number.start].isalpha() and _IDIOM.match(folded, number.start))
    ]


def _follows(pattern: re.Pattern[str], folded: str, number: Number) -> bool:
    return bool(pattern.search(folded, max(0, number.start - 22), number.start))


def _settled(folded: str, number: Number, numbers: list[Number]) -> str:
    """The number's value, unless it is one of two guesses or a multiple of π or a root."""
    at = numbers.index(number)
    near = numbers[max(0, at - 1) : at + 2]
    hedged = any(
        ALTERNATIVE.fullmatch(folded, a.end, b.start)
        and a.value != b.value
        and not folded.startswith("%", b.end)
        for a, b in pairwise(near)
    )
    return UNSURE if hedged or _IRRATIONAL.match(folded, number.end) else number.value
