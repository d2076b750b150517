"""What the readers of every kind of answer share."""

from ethogram.core.wordlists import Words

WORDS = Words("voice", "answers")

UNSURE = ""
"""What a reader gives for an answer that is no single value ("18 or 20"). It ends the search."""

DECLARATION = WORDS.compile("{declaration}")
CONCLUSION = WORDS.compile("{conclusion}")
REFUSAL = WORDS.compile("{refusal}")
RETRACTION = WORDS.compile("{retraction}")
ALTERNATIVE = WORDS.compile(r"""["')]? ?(?:or\b|/|或者?|还是) ?["'($]?""")
_LEAD = WORDS.compile("{filler}*+")


def after_lead(folded: str, start: int = 0) -> int:
    """Where the value begins, after any punctuation and words such as "clearly"."""
    lead = _LEAD.match(folded, start)
    return lead.end() if lead else start
