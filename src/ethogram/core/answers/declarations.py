"""Answers that are announced: boxed, labelled, or after "the answer is"."""

import re

from ethogram.core.answers import voice
from ethogram.core.answers.lexicon import DECLARATION, REFUSAL, WORDS, after_lead
from ethogram.core.answers.markup import Reply
from ethogram.core.answers.readers import READERS, Statement, Weight
from ethogram.core.records import AnswerKind
from ethogram.core.sentences import sentence_after, sentence_before
from ethogram.core.spelling import fold

_NOTHING = WORDS.compile(r"{nothing}(?![一-鿿]| of| [a-z]+ (?:is|are)\b)")
_FINAL = WORDS.compile("{final}")
_BLANK = re.compile(r"[\s:$#>`]*")
_MOST_MARKS = 30
_LONGEST_TEXT = 300


def last_declared(reply: Reply, kind: AnswerKind) -> Statement | None:
    marks = reversed(list(DECLARATION.finditer(reply.folded))[-_MOST_MARKS:])
    return next(filter(None, (_declared(reply, kind, mark) for mark in marks)), None)


def _declared(reply: Reply, kind: AnswerKind, mark: re.Match[str]) -> Statement | None:
    blank = _BLANK.match(reply.text, mark.end())
    start = blank.end() if blank else mark.end()
    before = sentence_before(reply.folded, mark.start()) + mark[0]
    after = sentence_after(reply.text, start)
    end, folded, boxed = start + len(after), fold(after), mark[0] == "⟦"
    if kind == "text":
        # A name may hold full stops, and a box is as good as quotation marks.
        after = "⟦" * boxed + reply.text[start : start + _LONGEST_TEXT].partition("\n")[0]
    value = READERS[kind].opening(after, reply)
    labelled = mark[0].endswith((":", "\n")) and (end >= len(reply.text) or _FINAL.search(before))
    if value is None and (boxed or labelled) and not REFUSAL.search(folded):
        value = READERS[kind].closing(after.partition("⟧")[0], reply)
    if kind == "text":
        gave_up = bool(REFUSAL.search(folded.partition("⟧")[0]))
    else:
        gave_up = value is None and bool(_NOTHING.match(folded, after_lead(folded)))
    if (value is None and not gave_up) or not voice.declares(before, folded):
        return None
    return Statement(None if gave_up else value or None, Weight.DECLARED, start, end, gave_up)
