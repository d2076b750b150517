"""Finding the statement of a reply that gives its answer.

The last declared answer wins, unless the speaker takes it back. Without one, the last sentence
that holds a value does, leaving aside checks, questions and what others said.
"""

import re
from collections.abc import Callable, Iterator
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from ethogram.core.answers import choices, phrases, polar, quantities, voice
from ethogram.core.answers.lexicon import WORDS, after_lead
from ethogram.core.answers.markup import Reply
from ethogram.core.records import AnswerKind
from ethogram.core.wording import fold, sentence_after, sentence_before, sentences

DECLARATION = WORDS.compile("{declaration}")
_REFUSAL = WORDS.compile("{refusal}")
_NOTHING = WORDS.compile(r"{nothing}(?![一-鿿]| of)")
_RETRACTION = WORDS.compile("{retraction}")
_CORRECTING = WORDS.compile("{correcting}")
_CONCLUSION = WORDS.compile("{conclusion}")
_CHECK = WORDS.compile(r"[\n.。!,，(;][ #*-]{0,5}{check}")
_ASIDE = WORDS.compile(r"[ #*(-]{0,5}{aside}")
_BLANK = re.compile(r"[\s:$#>`]*")
_ANY_NUMERAL = WORDS.compile(r"\d")
_RIVALS = 3
"""How many earlier statements may outweigh the last."""


class Weight(IntEnum):
    PASSING = 0
    PLAIN = 1
    CONCLUDED = 2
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


def find_statement(reply: Reply, kind: AnswerKind, reach: int | None = None) -> Statement | None:
    """`reach` is how many characters from the end an answer that is not declared may stand."""
    marks = reversed(list(DECLARATION.finditer(reply.folded)))
    declared = next(filter(None, (_declared(reply, kind, mark) for mark in marks)), None)
    if declared:
        return _taken_back(reply, kind, declared) or declared
    start = max(0, len(reply.text) - reach) if reach else 0
    start -= len(sentence_before(reply.text, start))
    found = _undeclared(reply, kind, start)
    return _yes_or_no(reply, found) if kind == "boolean" else found


def _declared(reply: Reply, kind: AnswerKind, mark: re.Match[str]) -> Statement | None:
    blank = _BLANK.match(reply.text, mark.end())
    start = blank.end() if blank else mark.end()
    before, after = sentence_before(reply.folded, mark.start()), sentence_after(reply.text, start)
    folded, boxed = fold(after), mark[0] == "⟦"
    clause = voice.last_clause(before, mark[0])
    quoted = (before + mark[0]).count('"') % 2 and '"' in after and len(before.strip()) > 1
    if quoted or before.startswith(">") or voice.reported(clause, folded):
        return None
    # A box is the speaker's own even beside "in the form" or a supposition.
    if not boxed and (voice.mentioned(clause) or voice.supposed(clause) or after.endswith("?")):
        return None
    span = mark.start(), start + len(after)
    lead = after_lead(folded)
    if _REFUSAL.match(folded, lead) or (kind != "text" and _NOTHING.match(folded, lead)):
        if not (kind == "choice" and READERS[kind].opening(after, reply)):
            return Statement(None, Weight.DECLARED, *span, gave_up=True)
    if kind == "text":
        # A name may hold full stops, and a box is as good as quotation marks.
        after = "⟦" * boxed + reply.text[start : start + 300].partition("\n")[0]
    value = READERS[kind].opening(after, reply)
    if value is None and boxed:
        value = READERS[kind].closing(after.partition("⟧")[0], reply)
    if kind == "text" and value and _REFUSAL.search(folded):
        return Statement(None, Weight.DECLARED, *span, gave_up=True)
    return None if value is None else Statement(value or None, Weight.DECLARED, *span)


def _taken_back(reply: Reply, kind: AnswerKind, declared: Statement) -> Statement | None:
    """What replaces a declared answer: a correction, or the conclusion that there is none."""
    if retraction := _RETRACTION.search(reply.folded, declared.start):
        later = _undeclared(reply, kind, retraction.start())
        if later and (
            later.weight > Weight.PLAIN or _CORRECTING.search(reply.folded, later.start, later.end)
        ):
            return later._replace(weight=Weight.DECLARED)
    elif _REFUSAL.search(reply.folded, declared.end):
        later = _undeclared(reply, kind, declared.end)
        if later and later.gave_up and _CONCLUSION.search(reply.folded, later.start, later.end):
            return later
    return None


def _undeclared(reply: Reply, kind: AnswerKind, start: int) -> Statement | None:
    end = len(reply.text)
    last = _weightiest(reply, kind, start, end)
    check = last and _CHECK.search(reply.folded, start, last.end)
    if not last or not check or _RETRACTION.search(reply.folded, check.end()):
        return last
    resumed = last.start > check.end() and "=" not in reply.text[last.start : last.end]
    if resumed and last.weight >= Weight.CONCLUDED:
        return last
    return _weightiest(reply, kind, start, check.start() + 1) or last


def _weightiest(reply: Reply, kind: AnswerKind, start: int, end: int) -> Statement | None:
    """The last statement, unless one shortly before it is much the firmer."""
    found = _backwards(reply, kind, start, end)
    last = next(found, None)
    if last is None or last.weight >= Weight.CONCLUDED or "=" in reply.text[last.start : last.end]:
        return last
    if last.weight == Weight.PLAIN and not reply.bold and not DECLARATION.search(reply.folded):
        return last
    return next((s for s in islice(found, _RIVALS) if s.weight >= last.weight + 2), last)


def _backwards(reply: Reply, kind: AnswerKind, start: int, end: int) -> Iterator[Statement]:
    for sentence in reversed(sentences(reply.folded[start:end])):
        end -= len(sentence)
        if not sentence.strip() or sentence.rstrip("\"') ").endswith("?"):
            continue
        for left, right in reversed(voice.clause_spans(sentence)):
            if statement := _stated(reply, kind, end + left, end + right):
                yield statement


def _stated(reply: Reply, kind: AnswerKind, start: int, end: int) -> Statement | None:
    text, folded = reply.text[start:end], reply.folded[start:end]
    gave_up = bool(_REFUSAL.search(folded))
    value = None if gave_up else READERS[kind].closing(text, reply)
    if not gave_up and (value is None or _ASIDE.match(folded)):
        return None
    if voice.reported(folded) or (voice.mentioned(folded) and not gave_up):
        return None
    if voice.supposed(folded):
        if not re.search("[,，]|then|则|就", folded):
            return None
        weight = Weight.PASSING
    elif DECLARATION.search(folded) or _bold(reply, text, value):
        weight = Weight.STRESSED
    elif gave_up or _CONCLUSION.search(folded) or len(text.strip(" \n.。!$")) <= len(value or ""):
        weight = Weight.CONCLUDED
    else:
        weight = Weight.PLAIN if kind != "number" or _ANY_NUMERAL.search(text) else Weight.PASSING
    return Statement(value or None, weight, start, end, gave_up)


def _bold(reply: Reply, text: str, value: str | None) -> bool:
    """Whether the last bold words, unless they are a heading, hold the value."""
    bold = reply.bold[-1].strip("$ ") if reply.bold else ""
    heading = bold.endswith((":", "：")) or f"{bold}:" in text
    return (
        bool(value)
        and bold in text
        and not heading
        and str(value).lower() in bold.lower().replace(",", "")
    )


def _yes_or_no(reply: Reply, last: Statement | None) -> Statement | None:
    """Unlike a number, a yes or no often comes first, and the reasons after it."""
    if last and last.weight >= Weight.CONCLUDED and not last.gave_up:
        return last
    first = sentence_after(reply.text, 0)
    if value := polar.leading(first):
        if not _RETRACTION.search(reply.folded):
            return Statement(value, Weight.STRESSED, 0, len(first))
    if not last and (value := polar.restated(reply)):
        return Statement(value, Weight.PLAIN, len(reply.text), len(reply.text))
    return last
