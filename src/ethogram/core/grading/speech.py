"""Reading a turn whose prompt is not known, so that it may hold no answer and no verdict."""

from ethogram.core.answers.lexicon import WORDS
from ethogram.core.answers.markup import CODE, Reply
from ethogram.core.answers.quantities import numbers_in
from ethogram.core.answers.readers import Statement, Weight
from ethogram.core.answers.statements import find_statement
from ethogram.core.records import AnswerKind, Turn
from ethogram.core.sentences import sentence_before
from ethogram.core.verdicts.prose import unquoted
from ethogram.core.verdicts.reviews import Force, review

_SUPPLYING = WORDS.compile("{supplying}")
_USING = WORDS.compile("{using}")
_WORD = WORDS.compile(r"\w+")
_IS = WORDS.compile(r"\b(?:is|are|was|be) [a-z]")
_COMMENTING = WORDS.compile("{commenting}")
_CONTINUING = WORDS.compile("{continuing}")
_REACH = 300
"""Characters from the end, within which an answer that is not declared must stand."""
_EDGE = 120
"""Characters at either end, where a plain ruling stands."""


class Listener:
    """Reads the speech of one conversation, turn by turn."""

    def __init__(self, kind: AnswerKind | None) -> None:
        self.kind = kind
        self.speakers: set[str] = set()
        self.answers: set[str] = set()

    def read(self, turn: Turn, reply: Reply) -> Turn:
        """The turn with its answer and verdict. Some formats say which turns answer or review."""
        follows = len(self.speakers) > (turn.speaker in self.speakers) and turn.sees != []
        verdict, found = turn.verdict, None
        if turn.step == "review":
            verdict = verdict or review(unquoted(reply), least=Force.SAID)
        elif turn.step == "answer":
            found = self.kind and find_statement(reply, self.kind)
        else:
            verdict = verdict or (_plain_ruling(reply) if follows else None)
            found = self.kind and _own_answer(reply, self.kind, bool(verdict), self.answers)
        self.speakers.add(turn.speaker)
        if found and found.answer:
            self.answers.add(found.answer)
        stated = {"answer": found.answer, "gave_up": found.gave_up} if found else {}
        return turn.model_copy(update={"verdict": verdict, **stated}) if found or verdict else turn


def _own_answer(reply: Reply, kind: AnswerKind, ruled: bool, known: set[str]) -> Statement | None:
    """The speaker's answer to the question, as against a figure in material, a plan or a review.

    `known` holds the answers that were stated earlier in the conversation.
    """
    found = find_statement(reply, kind, _REACH)
    if found is None or found.weight == Weight.DECLARED:
        return found
    sentence = sentence_before(reply.folded, found.start) + reply.folded[found.start : found.end]
    rest, repeated = reply.folded[found.end :], found.answer in known
    if _CONTINUING.search(rest) or (ruled and (kind != "number" or found.weight <= Weight.PLAIN)):
        return None
    if found.gave_up or (repeated and len(rest) < _EDGE):
        return found
    if _COMMENTING.search(sentence) or (not ruled and _supplies(reply.folded[:_EDGE] + rest)):
        return None
    if kind == "text":
        # "The result is nhsb" and "the material is relevant" differ only in what they are about.
        told = found.weight >= Weight.CONCLUDED or not _IS.search(sentence)
        return found if told and _WORD.fullmatch(found.answer or "") else None
    if found.weight > Weight.PLAIN:
        return found
    listed = sentence.lstrip().startswith(("- ", "|"))
    given = found.answer in numbers_in(reply.question) and "=" not in sentence
    closes = found.weight == Weight.PLAIN and len(rest) < _EDGE / 2 and CODE not in rest
    return found if closes and not listed and not given else None


def _supplies(text: str) -> bool:
    return bool(_SUPPLYING.search(text)) and not _USING.search(text)


def _plain_ruling(reply: Reply) -> str | None:
    """A verdict that opens or closes the turn, and is on another's work as a whole."""
    if len(reply.text) > 2 * _EDGE:
        end = len(reply.text) - _EDGE
        end -= len(sentence_before(reply.text, end))
        text, folded = (f"{whole[:_EDGE]}□\n{whole[max(end, _EDGE) :]}" for whole in reply[:2])
        reply = reply._replace(text=text, folded=folded)
    return review(unquoted(reply), least=Force.SAID)
