"""Reading one value of each kind from a short stretch of a reply."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ethogram.core.answers.numbers import Number, find_numbers
from ethogram.core.records import AnswerKind
from ethogram.core.wording import Words, fold

WORDS = Words("answers")

_LEAD = WORDS.compile("{filler}*+")
_NAMING = WORDS.compile(r"{naming} ?[$¥]?$")
_NAMED = WORDS.compile("{named}")
_IDIOM = WORDS.compile("{idiom}")
_CIRCUMSTANCE = WORDS.compile(r"{circumstance} ?[$¥]?$")
_EQUALS = re.compile(r"[=≈] ?[$€£¥]? ?$")
_OPERATOR = re.compile(r"\)? ?[-+×*÷/x] ?[$(]*\d")
_ALTERNATIVE = re.compile(r"[\"')]? ?(?:or\b|/|或者?|还是)")
_POLAR = WORDS.compile(
    r"(?:(?P<yes>{yes})|{no})(?![\u4e00-\u9fff]| (?:doubt|one|longer|matter|way|idea)\b)"
)
_LETTER = re.compile(
    r"([A-J])(?![A-Za-z\d'])(?!(?<=[AI]) (?!is|because|and|or|since)[a-z])|([a-j])(?=[).⟧]|\s*$)"
)
_MARKED_LETTER = re.compile(r"\(([A-J])\)|(?:[Oo]ption|[Cc]hoice|选项|選項) ?([A-J])\b", re.ASCII)
_CHOOSING = WORDS.compile("{choosing}")
_GIVING = WORDS.compile("{giving}")
_EXPLANATION = WORDS.compile("{explanation}")
_QUOTED = re.compile(r"""["`⟦《]([^"`⟧》\n]{1,200})["`⟧》]|(?<!\w)'([^'\n]{1,200})'(?!\w)""")
_SPELLED = re.compile(r"[A-Za-z](?:(?: ?[-,，、+] ?| )[A-Za-z](?![A-Za-z]))+")


def counted_numbers(folded: str) -> list[Number]:
    """The numbers that count something, unlike those in "step 2", "not 20" and 一共."""
    return [
        number
        for number in find_numbers(folded)
        if not _NAMING.search(folded, max(0, number.start - 14), number.start)
        and not _NAMED.match(folded, number.end)
        and not _IDIOM.match(folded, number.start)
    ]


def _follows(pattern: re.Pattern[str], folded: str, number: Number) -> bool:
    return bool(pattern.search(folded, max(0, number.start - 24), number.start))


def _opening_number(text: str) -> str | None:
    folded = fold(text).partition("⟧")[0]
    numbers = counted_numbers(folded)
    lead = _after_lead(folded)
    if not numbers or numbers[0].start > lead + 1 or _OPERATOR.match(folded, numbers[0].end):
        return _closing_number(text)
    return None if _ALTERNATIVE.match(folded, numbers[0].end) else numbers[0].value


def _closing_number(text: str) -> str | None:
    folded = fold(text)
    numbers = counted_numbers(folded)
    numbers = [n for n in numbers if folded[n.start : n.end] not in ("one", "一")]
    numbers = [n for n in numbers if any(map(str.isdigit, folded[n.start : n.end]))] or numbers
    results = [n for n in numbers if _follows(_EQUALS, folded, n)]
    central = [n for n in numbers if not _follows(_CIRCUMSTANCE, folded, n)]
    return (results or central or numbers)[-1].value if numbers else None


def _after_lead(folded: str) -> int:
    lead = _LEAD.match(folded)
    return lead.end() if lead else 0


def _opening_boolean(text: str) -> str | None:
    folded = fold(text)
    polar = _POLAR.match(folded, _after_lead(folded))
    if not polar or _ALTERNATIVE.match(folded, polar.end()):
        return None
    return "yes" if polar["yes"] else "no"


def _closing_boolean(text: str) -> str | None:
    return next(filter(None, map(_opening_boolean, re.split("[,，:]", text))), None)


def _opening_choice(text: str) -> str | None:
    letter = _LETTER.match(text, _after_lead(fold(text)))
    if not letter or _ALTERNATIVE.match(text, letter.end()):
        return None
    return letter[0].upper()


def _closing_choice(text: str) -> str | None:
    chosen = [_opening_choice(text[verb.end() :]) for verb in _CHOOSING.finditer(fold(text))]
    marked = {letter[1] or letter[2] for letter in _MARKED_LETTER.finditer(text)}
    only = marked.pop() if len(marked) == 1 else None
    return next(filter(None, reversed(chosen)), only or _opening_choice(text))


def tidy_text(text: str) -> str | None:
    """A free-text answer in lower case, without the punctuation round it or between its letters."""
    text = " ".join(text.strip(" \n\t.。,，:;!?\"'`*$⟦⟧《》【】").lower().split())
    return (re.sub("[^a-z]", "", text) if _SPELLED.fullmatch(text) else text) or None


def _opening_text(text: str) -> str | None:
    text = text.lstrip(" \n:*$")
    if quoted := _QUOTED.match(text):
        return tidy_text(quoted[1] or quoted[2])
    end = _EXPLANATION.search(fold(text))
    phrase = text[: end.start()] if end else text
    if (spelled := _SPELLED.match(text)) and spelled.end() >= len(phrase):
        return tidy_text(spelled[0])
    return _last_quoted(phrase + '"') or tidy_text(phrase)


def _last_quoted(text: str) -> str | None:
    quoted = _QUOTED.findall(text)
    return tidy_text("".join(quoted[-1])) if quoted else None


def _closing_text(text: str) -> str | None:
    verbs = list(_GIVING.finditer(fold(text)))
    return _opening_text(text[verbs[-1].end() :]) if verbs else _last_quoted(text)


class Reader(NamedTuple):
    opening: Callable[[str], str | None]
    """Reads what follows "the answer is"."""
    closing: Callable[[str], str | None]
    """Reads a sentence that announces nothing."""


READERS: dict[AnswerKind, Reader] = {
    "number": Reader(_opening_number, _closing_number),
    "boolean": Reader(_opening_boolean, _closing_boolean),
    "text": Reader(_opening_text, _closing_text),
    "choice": Reader(_opening_choice, _closing_choice),
}
