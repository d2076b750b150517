"""Reading the answer that a reply states."""

from typing import NamedTuple

from ethogram.core.answers.markup import reply_of
from ethogram.core.answers.values import READERS, WORDS
from ethogram.core.errors import InputError, suggest
from ethogram.core.records import AnswerKind
from ethogram.core.wording import fold, sentences

_DECLARATION = WORDS.compile("{declaration}")
_DISOWNED = WORDS.compile("{disowned}")
_TURNING = WORDS.compile("{turning}")
_REFUSAL = WORDS.compile("{refusal}")
_ASIDE = WORDS.compile(r"\W{0,6}?{aside}")
_CONCLUSION = WORDS.compile("{conclusion}")


class Reading(NamedTuple):
    answer: str | None = None
    gave_up: bool = False
    firm: bool = False


def extract_answer(text: str, kind: AnswerKind) -> str | None:
    """The answer that a reply states, normalised, or None where it states none.

    >>> extract_answer("最终答案：1.2万元", "number")
    '12000'
    """
    if kind not in READERS:
        raise InputError(f'"{kind}" is not a kind of answer. {suggest(str(kind), READERS)}')
    return read_answer(text, kind).answer


def _owned(before: str) -> bool:
    disowned = list(_DISOWNED.finditer(before))
    return not disowned or bool(_TURNING.search(before, disowned[-1].end()))


def read_answer(text: str, kind: AnswerKind) -> Reading:
    reply, reader = reply_of(text), READERS[kind]
    for mark in reversed(list(_DECLARATION.finditer(reply.folded))):
        before = sentences(reply.folded[max(0, mark.start() - 200) : mark.start()])[-1]
        after = sentences(reply.text[mark.end() : mark.end() + 300].lstrip())[0]
        if _owned(before + mark[0]):
            if _REFUSAL.search(fold(after)):
                return Reading(gave_up=True, firm=True)
            if answer := reader.opening(after):
                return Reading(answer, firm=True)
    for sentence in reversed(sentences(reply.text)):
        folded = fold(sentence)
        if _ASIDE.match(folded) or folded.endswith("?") or not _owned(folded):
            continue
        if _REFUSAL.search(folded):
            return Reading(gave_up=True, firm=True)
        if answer := reader.closing(sentence):
            return Reading(answer, firm=bool(_CONCLUSION.search(folded)))
    return Reading(reader.opening(reply.text) if len(reply.text) < 40 and kind == "text" else None)
