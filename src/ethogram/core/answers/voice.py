"""Telling what speakers assert from what they report, recall, suppose or merely mention."""

import re
from itertools import pairwise

from ethogram.core.answers.lexicon import WORDS

_DISOWNING = WORDS.compile(
    "(?P<reported>{reporting}|{recalling})|(?P<supposed>{supposing})|{mentioning}"
)
_SUPPOSING = WORDS.compile("{supposing}")
_ENDORSING = WORDS.compile("{endorsing}")
_DENYING = WORDS.compile("{denying}")
_TURNING = WORDS.compile("{turning}")
_CONSEQUENCE = re.compile("[,，]|then|则|就")


def clause_spans(sentence: str) -> list[tuple[int, int]]:
    """A folded sentence, cut before each word such as "but" or "so"."""
    cuts = (turn.start() for turn in _TURNING.finditer(sentence, 1))
    return list(pairwise([0, *cuts, len(sentence)]))


def declares(before: str, after: str) -> bool:
    """Whether the answer between these two parts of a sentence is the speaker's own, here and now.

    >>> declares("agent 2 got ⟦", "20⟧."), declares("agent 2 got ⟦", "20⟧, and i agree.")
    (False, True)
    """
    quoted = before.count('"') % 2 and '"' in after and not before.lstrip().startswith('"')
    # A box is the speaker's own even beside "in the form" or a supposition.
    boxed = before.endswith("⟦")
    if quoted or before.startswith(">") or (after.endswith("?") and not boxed):
        return False
    clause = before[clause_spans(before)[-1][0] :]
    return all(
        _endorsed(clause + after) if found["reported"] else boxed
        for found in _DISOWNING.finditer(clause)
    )


def own_length(clause: str) -> int:
    """How much of a clause is asserted, before it turns to another's answer or a condition."""
    for found in _DISOWNING.finditer(clause):
        follows = found["supposed"] and _CONSEQUENCE.search(clause, found.end())
        if not follows and not (found["reported"] and _endorsed(clause)):
            # In "20 was my first answer", what comes before is disowned too.
            return (
                0 if clause.endswith(("was ", "was my ", "是"), 0, found.start()) else found.start()
            )
    return len(clause)


def supposed(clause: str) -> bool:
    return bool(_SUPPOSING.search(clause))


def _endorsed(clause: str) -> bool:
    return bool(_ENDORSING.search(clause)) and not _DENYING.search(clause)
