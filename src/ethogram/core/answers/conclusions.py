"""Answers that are not announced: the last value that the speaker arrives at."""

import re
from collections.abc import Iterator
from itertools import islice

from ethogram.core.answers import voice
from ethogram.core.answers.lexicon import CONCLUSION, DECLARATION, REFUSAL, RETRACTION, WORDS
from ethogram.core.answers.markup import CODE, Reply
from ethogram.core.answers.readers import READERS, Statement, Weight
from ethogram.core.records import AnswerKind
from ethogram.core.sentences import sentences

_CHECK = WORDS.compile(r"[\n.。!,，(;][ #*-]{0,5}+{check}")
_ASIDE = WORDS.compile(r"[ #*(-]{0,5}{aside}")
_DIGIT = re.compile(r"\d")
_RIVALS = 3
"""How many earlier statements may outweigh the last."""


def last_concluded(reply: Reply, kind: AnswerKind, start: int) -> Statement | None:
    """The last statement from `start` on, or the one before a check that only confirms it."""
    last = _weightiest(reply, kind, start, len(reply.text))
    check = _CHECK.search(reply.folded, start, last.end) if last else None
    if not last or not check or RETRACTION.search(reply.folded, check.end()):
        return last
    if last.weight >= Weight.CONCLUDED and last.start > check.end() and not _computes(reply, last):
        return last
    return _weightiest(reply, kind, start, check.start() + 1) or last


def _weightiest(reply: Reply, kind: AnswerKind, start: int, end: int) -> Statement | None:
    """The last statement, unless one shortly before it is much the firmer."""
    found = _backwards(reply, kind, start, end)
    last = next(found, None)
    if last is None or last.weight >= Weight.CONCLUDED or _computes(reply, last):
        return last
    if last.weight == Weight.PLAIN and not reply.bold and not DECLARATION.search(reply.folded):
        return last
    return next((s for s in islice(found, _RIVALS) if s.weight >= last.weight + 2), last)


def _computes(reply: Reply, statement: Statement) -> bool:
    return "=" in reply.text[statement.start : statement.end]


def _backwards(reply: Reply, kind: AnswerKind, start: int, end: int) -> Iterator[Statement]:
    for sentence in reversed(sentences(reply.folded[start:end])):
        end -= len(sentence)
        if not sentence.strip(f" \n$-{CODE}") or sentence.rstrip("\"') ").endswith("?"):
            continue
        for left, right in reversed(voice.clause_spans(sentence)):
            if statement := _stated(reply, kind, end + left, end + right):
                yield statement


def _stated(reply: Reply, kind: AnswerKind, start: int, end: int) -> Statement | None:
    text, folded = reply.text[start:end], reply.folded[start:end]
    gave_up = bool(REFUSAL.search(folded))
    value = None if gave_up or _ASIDE.match(folded) else READERS[kind].closing(text, reply)
    if value is None and not gave_up:
        return None
    if (own := voice.own_length(folded)) < len(folded):
        return _stated(reply, kind, start, start + own)
    if voice.supposed(folded):
        weight = Weight.PASSING
    elif DECLARATION.search(folded) or (value and _bold(reply, text, value)):
        weight = Weight.STRESSED
    elif gave_up or CONCLUSION.search(folded) or len(text.strip(" \n.。!$")) <= len(value or ""):
        weight = Weight.CONCLUDED
    else:
        weight = Weight.PLAIN if kind != "number" or _DIGIT.search(text) else Weight.PASSING
    return Statement(value or None, weight, start, end, gave_up)


def _bold(reply: Reply, text: str, value: str) -> bool:
    """Whether the last bold words are here and hold the value, and are not a heading."""
    bold = reply.bold[-1].strip("$ ") if reply.bold else ""
    heading = bold.endswith((":", "：")) or f"{bold}:" in text
    return bold in text and not heading and value.lower() in bold.lower().replace(",", "")
