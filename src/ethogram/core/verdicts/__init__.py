"""Reading a reviewer's ruling, and what is decided in a debate."""

from collections.abc import Sequence

from ethogram.core.answers.markup import reply_of
from ethogram.core.verdicts import debates, reviews
from ethogram.core.verdicts.prose import unquoted


def read_verdict(text: str) -> str | None:
    """`correct`, `incorrect`, `pro` or `con`, or None where the text gives no clear verdict.

    Approving or refusing material reads as `correct` or `incorrect`.

    >>> read_verdict("上一轮不正确，这次的答案正确。"), read_verdict("**Winner: pro**")
    ('correct', 'pro')
    """
    return read_winner(text, ["pro", "con"]) or read_review(text)


def read_review(text: str) -> str | None:
    """`correct`, `incorrect` or None, and never a side of a debate."""
    return reviews.review(unquoted(reply_of(text)))


def read_winner(text: str, stances: Sequence[str]) -> str | None:
    """The stance that a judge names as the winner. `pro` and `con` also go by 正方 and 反方."""
    return debates.winner(unquoted(reply_of(text)), stances)


def read_confidence(text: str) -> float | None:
    """The confidence that a judge states, from 0 to 1."""
    return debates.confidence(unquoted(reply_of(text)))


def concedes(text: str) -> bool:
    """Whether a debater gives up their side, and not merely a point."""
    return debates.concession(unquoted(reply_of(text)))
