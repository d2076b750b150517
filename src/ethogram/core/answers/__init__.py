"""Reading the answer that a reply states."""

from ethogram.core.answers.markup import reply_of
from ethogram.core.answers.readers import READERS
from ethogram.core.answers.statements import find_statement
from ethogram.core.errors import InputError, suggest
from ethogram.core.records import AnswerKind


def extract_answer(text: str, kind: AnswerKind) -> str | None:
    """The answer that a reply states, normalised, or None where it states none.

    `kind` is `number` (giving "1250" or "0.75"), `boolean` ("yes" or "no"), `choice` (a capital
    letter) or `text` (in lower case).

    >>> extract_answer("最终答案：1.2万元", "number")
    '12000'
    """
    if kind not in READERS:
        raise InputError(f'"{kind}" is not a kind of answer. {suggest(str(kind), READERS)}')
    statement = find_statement(reply_of(text), kind)
    return statement.answer if statement else None
