"""Finding the edges of sentences in narrowed text."""

import re

_SENTENCE_END = re.compile(r"""(\n|。["')]*|![!"')]*|\?[?!"')]*|\.["')⟧]* )""")
_REACH = 300


def sentences(text: str) -> list[str]:
    """The sentences and lines of a narrowed text, which joined give it again."""
    pieces = [*_SENTENCE_END.split(text), ""]
    return [body + end for body, end in zip(pieces[::2], pieces[1::2], strict=True)]


def sentence_before(text: str, offset: int) -> str:
    """The part of its sentence that precedes an offset."""
    return _SENTENCE_END.split(text[max(0, offset - _REACH) : offset])[-1]


def sentence_after(text: str, offset: int) -> str:
    """The rest of the sentence from an offset, with its closing punctuation."""
    end = _SENTENCE_END.search(text, offset, offset + _REACH)
    return text[offset : end.end() if end else offset + _REACH]
