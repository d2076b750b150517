"""What the readers of every kind of answer share."""

from ethogram.core.wording import Words

WORDS = Words("voice", "answers")

UNSURE = ""
"""A reader's result for an answer that is no single value, such as "18 or 20". It ends the search."""

ALTERNATIVE = WORDS.compile(r"""["')]? ?(?:or\b|/|或者?|还是) ?["'($]?""")
_LEAD = WORDS.compile("{filler}*+")


def after_lead(folded: str, start: int = 0) -> int:
    """Where the value begins, after any punctuation and words such as "clearly"."""
    lead = _LEAD.match(folded, start)
    return lead.end() if lead else start
