"""Reading a yes or a no."""

import re

from ethogram.core.answers.lexicon import ALTERNATIVE, UNSURE, WORDS, after_lead
from ethogram.core.answers.markup import Reply
from ethogram.core.wording import fold, narrow, sentences

_OPPOSITES: dict[str, str] = WORDS.lists["opposites"]
# The word must stand alone: "no doubt" and 是因为 answer nothing.
_POLAR = WORDS.compile(
    r"(?:{no}|(?P<yes>{yes}))"
    r"(?:(?<=yes)|(?<=是的)|(?![一-鿿]|-[a-z]| (?!or\b|because|since|as\b|it\b|the\b|and\b|i\b)[a-z\d])|(?=或|还是))"
)
_DENIAL = WORDS.compile("不是|不能|不会|不可以|不可能")
_IDLE = WORDS.compile(r"\W{0,3}{idle}")
_OPENER = WORDS.compile("^|[,，:—→]|{saying}")
_NEGATION = WORDS.compile("{negation}")
_LAST_WORDS = re.compile(r"([a-z]+ [a-z]+|[一-鿿]{4}(?<!吗))吗?\?")


def opening(text: str, reply: Reply) -> str | None:
    folded = fold(text)
    return (
        "no"
        if _DENIAL.match(folded, after_lead(folded)) and "还是" not in folded
        else _at(folded, 0)
    )


def leading(sentence: str) -> str | None:
    return None if sentence.endswith("?") else _at(fold(sentence), 0)


def closing(text: str, reply: Reply) -> str | None:
    folded = fold(text)
    found = (_at(folded, opener.end()) for opener in _OPENER.finditer(folded))
    return next((value for value in found if value is not None), None)


def restated(reply: Reply) -> str | None:
    """The answer of a reply that ends by saying the question's last words again, or denying them."""
    asked = _LAST_WORDS.findall(fold(narrow(reply.question)))
    if not asked:
        return None
    last = sentences(reply.folded.rstrip(".。!"))[-1]
    clause = re.split("[,，]", last)[-1]
    opposite = re.sub("|".join(_OPPOSITES), lambda word: _OPPOSITES[word[0]], asked[-1])
    same, negated = asked[-1] in clause, bool(_NEGATION.search(clause))
    if last.endswith("?") or not (same or opposite in clause):
        return None
    return "yes" if same != negated else "no"


def _at(folded: str, start: int) -> str | None:
    polar = _POLAR.match(folded, after_lead(folded, start))
    if not polar or _IDLE.match(folded, polar.end()):
        return None
    if (other := ALTERNATIVE.match(folded, polar.end())) and _POLAR.match(folded, other.end()):
        return UNSURE
    return "yes" if polar["yes"] else "no"
