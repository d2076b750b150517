"""The notation of the lexicons' cues, which `docs/labellers.md` describes."""

import re
from collections.abc import Mapping
from itertools import combinations, groupby, product
from math import fsum, prod

_EDGE = "(?!(?<=[a-z])[a-z])"
"""Anywhere but inside an English word. Chinese words have no edges that a pattern could see."""
_MARKS = {
    "^": r"(?<!\w)(?<!\w[ '-])",
    "$": r"(?= ?(?:[^\w\s'=+×/-]|\n|$))",
    "#": r"\$?\d++(?:[.,/]\d++)*+%?",
    "@": r"(?:[a-z]++(?:_[a-z0-9]++)++|[a-z]{8,}+(?<=agent))",
    "(": "(?:",
    ")": ")",
    "|": "|",
}
_GAPS = {"...": "(.{0,80}?)", "~": r"([^\Wa-z]{0,7}?|(?: [^\s,:]+){0,3}? )"}
_GAP = re.compile(r" ?(\.\.\.|~) ?")
_SIGN = re.compile(rf"{_GAP.pattern}|\W")
_TOKEN = re.compile("[()|]|[^()|]+")
_MOST_TRIGGERS = 300
_MARK = re.compile(r"[\^$#@]")


def fill(pattern: str, classes: Mapping[str, str]) -> str:
    """The pattern with each `{class}` written out."""
    return re.sub(r"\{(\w+)\}", lambda name: f"({fill(classes[name[1]], classes)})", pattern)


def phrases(pattern: str) -> set[str]:
    """Every phrase that a pattern without gaps stands for.

    >>> sorted(phrases("(very |)(good|nice)"))
    ['good', 'nice', 'very good', 'very nice']
    """
    outer: list[tuple[set[str], set[str]]] = []
    done: set[str] = set()
    growing = {""}
    for part in _TOKEN.findall(pattern):
        if part == "(":
            outer.append((done, growing))
            done, growing = set(), {""}
        elif part == "|":
            done, growing = done | growing, {""}
        elif part == ")":
            tails = done | growing
            done, heads = outer.pop()
            growing = {head + tail for head in heads for tail in tails}
        else:
            growing = {head + part for head in growing}
    return done | growing


def alternatives(pattern: str) -> list[str]:
    """The pattern, split at each bar that is outside brackets."""
    grouped = groupby(_parts(pattern), key=lambda part: part == "|")
    return ["".join(parts) for is_bar, parts in grouped if not is_bar]


def triggers(alternative: str) -> list[set[str]]:
    """Sets of rare literal phrases, the rarest set first. Every match holds a phrase of each.

    >>> [sorted(phrases) for phrases in triggers("is ... ^(wrong|off by #)")]
    [['off by', 'wrong'], ['is']]
    """
    offers = []
    for place, piece in enumerate(_GAP.split(alternative)[::2]):
        parts = [phrases(part) for part in _parts(piece)]
        for first, last in combinations(range(len(parts) + 1), 2):
            if last == first + 1 or prod(map(len, parts[first:last])) <= _MOST_TRIGGERS:
                joined = map("".join, product(*parts[first:last]))
                offer = {max(_MARK.split(phrase), key=len).strip() for phrase in joined}
                offers.append((offer, {(place, part) for part in range(first, last)}))
    literal = (offer for offer in offers if "" not in offer[0])
    chosen, taken = [], set[tuple[int, int]]()
    for offer, parts_used in sorted(literal, key=lambda offer: _commonness(offer[0])):
        if taken.isdisjoint(parts_used):
            chosen.append(offer)
            taken |= parts_used
    return chosen


def _commonness(offer: set[str]) -> float:
    """Short phrases turn up everywhere. In UTF-8 a Chinese character weighs three letters."""
    return fsum(0.25 ** len(phrase.encode()) for phrase in offer)


def _parts(pattern: str) -> list[str]:
    """The bracketed groups, bars and literal runs that a pattern is made of."""
    parts: list[str] = []
    depth = 0
    for token in _TOKEN.findall(pattern):
        if depth == 0:
            parts.append("")
        parts[-1] += token
        depth += (token == "(") - (token == ")")
    return parts


def compile_pattern(pattern: str) -> re.Pattern[str]:
    """A regular expression whose groups are the gaps."""
    # Without an edge in front, `re` can skip to a Chinese pattern's first character.
    edge = _EDGE if re.search("[a-z]{2}|@", pattern) else ""
    return re.compile(f"{edge}(?:{_SIGN.sub(_translate, pattern)}){_EDGE}")


def _translate(sign: re.Match[str]) -> str:
    if gap := sign[1]:
        return _EDGE + _GAPS[gap] + _EDGE
    return _MARKS.get(sign[0]) or re.escape(sign[0])


def compile_phrase(phrase: str) -> re.Pattern[str]:
    """A regular expression for a user's cue, in which no sign has a special meaning."""
    return re.compile(_EDGE + re.escape(phrase) + _EDGE)
