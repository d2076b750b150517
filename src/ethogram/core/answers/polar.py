"""Reading a yes or a no."""

import re

from ethogram.core.answers.lexicon import ALTERNATIVE, UNSURE, WORDS, after_lead
from ethogram.core.answers.markup import Reply
from ethogram.core.sentences import sentences
from ethogram.core.spelling import fold, narrow

# The word must stand alone: "no doubt" and 是因为 answer nothing.
_POLAR = WORDS.compile(
    r"(?:{no}|(?P<yes>{yes}))"
    r"(?:(?<=yes)|(?<=是的)|(?=或|还是| {after_no})|(?![一-鿿]|-[a-z]| [a-z\d]))"
)
_DENIAL = WORDS.compile("不是|不能|不会|不可以|不可能")
_RULING = WORDS.compile("{ruling}")
_BOTH = re.compile(f"{ALTERNATIVE.pattern}| and ")
_IDLE = WORDS.compile(r"\W{0,3}{idle}")
_OPENER = WORDS.compile("^|[,，:—→]|{saying}")
_NEGATION = WORDS.compile("{negation}")
_STATE = WORDS.compile("{state}")
_ASKED_STATE = WORDS.compile(r"({state})[^.。?]{0,8}\?")
_CLAUSE = re.compile("[,，]")
_REASON = re.compile(" since | because |，因为")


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
    starts = (after_lead(folded, opener.end()) for opener in _OPENER.finditer(folded))
    found = (_at(folded, start) for start in starts if not _RULING.match(folded, start))
    return next((value for value in found if value is not None), None)


def restated(reply: Reply) -> str | None:
    """The answer of "so it is tails up" to "is it still heads up?".

    Only such pairs of states are read this way. For other questions, repeating their words says
    too little about which way the answer goes.
    """
    asked = _ASKED_STATE.findall(fold(narrow(reply.question)))
    last = sentences(reply.folded.rstrip(".。!"))[-1]
    clause = _CLAUSE.split(_REASON.split(last)[0])[-1]
    states = _STATE.findall(clause)
    if not asked or not states or last.endswith("?"):
        return None
    return "yes" if (states[0] == asked[-1]) != bool(_NEGATION.search(clause)) else "no"


def _at(folded: str, start: int) -> str | None:
    polar = _POLAR.match(folded, after_lead(folded, start))
    if not polar or _IDLE.match(folded, polar.end()):
        return None
    if (other := _BOTH.match(folded, polar.end())) and _POLAR.match(folded, other.end()):
        return UNSURE
    return "yes" if polar["yes"] else "no"
