"""Telling what speakers assert from what they report, recall, suppose or merely mention."""

from itertools import pairwise

from ethogram.core.answers.lexicon import WORDS

_REPORTING = WORDS.compile("{reporting}|{recalling}")
_MENTIONING = WORDS.compile("{mentioning}")
_SUPPOSING = WORDS.compile("{supposing}")
_ENDORSING = WORDS.compile("{endorsing}")
_DENYING = WORDS.compile("{denying}")
_TURNING = WORDS.compile("{turning}")


def clause_spans(sentence: str) -> list[tuple[int, int]]:
    """A folded sentence, cut before each word such as "but" or "so"."""
    cuts = (turn.start() for turn in _TURNING.finditer(sentence, 1))
    return list(pairwise([0, *cuts, len(sentence)]))


def last_clause(before: str, mark: str) -> str:
    """The clause that ends with a mark."""
    return (before + mark)[clause_spans(before + mark)[-1][0] :]


def reported(clause: str, rest: str = "") -> bool:
    """Whether a value here is another's or an old one, and the speaker does not take it up.

    >>> reported("agent 2 got ", "20."), reported("agent 2 got ", "20, and i agree.")
    (True, False)
    """
    if not _REPORTING.search(clause):
        return False
    return not _ENDORSING.search(clause + rest) or bool(_DENYING.search(clause + rest))


def mentioned(clause: str) -> bool:
    """Whether a value here is an example, or part of an instruction or an open question."""
    return bool(_MENTIONING.search(clause))


def supposed(clause: str) -> bool:
    return bool(_SUPPOSING.search(clause))
