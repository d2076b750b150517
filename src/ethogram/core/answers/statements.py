"""Finding the statement of a reply that gives its answer.

The last declared answer wins, unless the speaker takes it back. Without one, the last sentence
that holds a value does, leaving aside checks, questions and what others said.
"""

from ethogram.core.answers import polar
from ethogram.core.answers.conclusions import last_concluded
from ethogram.core.answers.declarations import last_declared
from ethogram.core.answers.lexicon import CONCLUSION, REFUSAL, RETRACTION, WORDS
from ethogram.core.answers.markup import Reply
from ethogram.core.answers.readers import Statement, Weight
from ethogram.core.records import AnswerKind
from ethogram.core.sentences import sentence_after, sentence_before

_CORRECTING = WORDS.compile("{correcting}")


def find_statement(reply: Reply, kind: AnswerKind, reach: int | None = None) -> Statement | None:
    """`reach` is how many characters from the end an answer that is not declared may stand."""
    if declared := last_declared(reply, kind):
        return _taken_back(reply, kind, declared) or declared
    start = max(0, len(reply.text) - reach) if reach else 0
    found = last_concluded(reply, kind, start - len(sentence_before(reply.text, start)))
    return _yes_or_no(reply, found) if kind == "boolean" else found


def _taken_back(reply: Reply, kind: AnswerKind, declared: Statement) -> Statement | None:
    """What replaces a declared answer: a correction, or the conclusion that there is none."""
    if retraction := RETRACTION.search(reply.folded, declared.start):
        later = last_concluded(reply, kind, retraction.start())
        cued = later and _CORRECTING.search(reply.folded, later.start, later.end)
        if later and (cued or later.weight > Weight.PLAIN):
            return later._replace(weight=Weight.DECLARED)
    elif REFUSAL.search(reply.folded, declared.end):
        later = last_concluded(reply, kind, declared.end)
        if later and later.gave_up and CONCLUSION.search(reply.folded, later.start, later.end):
            return later
    return None


def _yes_or_no(reply: Reply, last: Statement | None) -> Statement | None:
    """Unlike a number, a yes or no often comes first, and the reasons after it."""
    if last and last.weight >= Weight.CONCLUDED and not last.gave_up:
        return last
    first = sentence_after(reply.text, 0)
    if (value := polar.leading(first)) and not RETRACTION.search(reply.folded):
        return Statement(value, Weight.STRESSED, 0, len(first))
    if not last and (value := polar.restated(reply)):
        return Statement(value, Weight.PLAIN, len(reply.text), len(reply.text))
    return last
