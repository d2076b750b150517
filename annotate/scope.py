"""Whether the words of a cue are asserted, rather than negated, asked, supposed or reported."""

import re
from functools import cache
from itertools import accumulate

from ethogram.annotate.lexicon import Rule, grammar
from ethogram.annotate.patterns import compile_pattern, phrases
from ethogram.annotate.tokens import words
from ethogram.core.records import Span

_REACH = 3
"""How many words back a negation reaches."""
_SHORT_CHINESE = re.compile("[\u3400-\u9fff]{1,2}")


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return compile_pattern(source)


@cache
def grammar_pattern(name: str) -> re.Pattern[str]:
    return compile_pattern(grammar(name))


@cache
def _negators() -> set[str]:
    return phrases(grammar("negator"))


def is_meant(rule: Rule, match: re.Match[str], clause: Span) -> bool:
    """Whether the words are the cue at all.

    `match` is of a whole sentence, and `clause` spans the clauses that it touches.
    """
    cancelled = rule.unless and _pattern(rule.unless).search(match.string, *clause)
    return not cancelled and not _starts_inside_word(match)


def is_asserted(rule: Rule, match: re.Match[str], clause: Span) -> bool:
    start, end = clause
    before = match.string[start : match.start()]
    return not (
        ("question" not in rule.despite and _is_asked(match, end))
        or ("condition" not in rule.despite and _is_supposed(match, start))
        or grammar_pattern("report").search(before)
        or ("negation" not in rule.despite and any(map(_negates, (before, *match.groups()))))
    )


def _is_asked(match: re.Match[str], end: int) -> bool:
    return grammar_pattern("question").search(match.string, match.end(), end) is not None


def _is_supposed(match: re.Match[str], start: int) -> bool:
    """An "if" governs the rest of its sentence, and a "whether" the rest of its clause."""
    sentence = match.string
    condition = grammar_pattern("condition").search(sentence, 0, match.end())
    return bool(
        (condition and condition.start() < match.start())
        or grammar_pattern("doubt").search(sentence, start, match.start())
        or any(grammar_pattern("doubt").search(gap) for gap in match.groups())
    )


def _negates(text: str) -> bool:
    """Whether one of the last few words is a negator. Only real words count: 不过 is none."""
    if not grammar_pattern("negative").search(text):
        return False
    stretch = re.split("[,:(—]", text)[-1]
    return not _negators().isdisjoint(words(stretch)[-_REACH:])


def _starts_inside_word(match: re.Match[str]) -> bool:
    """请 is no request in 申请, nor 同意 an agreement in 不同意见."""
    sentence, start = match.string, match.start()
    before = sentence[max(start - 2, 0) : start]
    if not (_SHORT_CHINESE.fullmatch(match[0]) and _SHORT_CHINESE.fullmatch(before[-1:])):
        return False
    before = before[-1] if before[0].isascii() else before
    lengths = map(len, words(before + sentence[start : match.end() + 2]))
    return len(before) not in accumulate(lengths)
