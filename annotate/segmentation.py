"""Sentences and clauses, found by their punctuation."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from ethogram.annotate.prose import Prose
from ethogram.core.records import Span

LONGEST = 500
"""A longer sentence is cut into pieces: spaCy and jieba are quadratic on unbroken runs."""

_SENTENCE_END = re.compile(
    r"""
    [。!?;\n|C.]
    (?<!\n\d\.)(?<!\n\d\d\.)(?<!^\d\.)(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\b[md]r\.)
    (?:(?<!\.)|(?![a-z0-9]))
    (?!(?<=\?)[a-z_]{1,20}=)  # The query of a web address.
    [。!?;\n|.)\ ]*
    """,
    re.VERBOSE,
)
_CLAUSE_END = re.compile(
    r"""
    [,:—](?!再|然后|接着)(?:
        (?<=[\u3400-\u9fff].) | (?=\ ?[\u3400-\u9fff]) | (?<=:)(?=\ ) | (?<=[a-z\ ]—)
        | (?=\ (?:but|so|and|however|though|although|yet|because|please|i|you|we|my)[\ ',])
    )[—\ ]*
    """,
    re.VERBOSE,
)
_CONTENT = re.compile(r"[^\s|#,.:;。—-]")


@lru_cache(maxsize=1)  # The rules ask first, and then the wording.
def sentence_edges(text: str) -> Sequence[int]:
    """Where the sentences of folded text start, and where the last one ends."""
    edges = [0, *map(re.Match.end, _SENTENCE_END.finditer(text)), len(text)]
    cut = [edge for start, end in pairwise(edges) for edge in range(start, end, LONGEST)]
    return [*cut, len(text)]


def split_clauses(text: str, start: int, end: int) -> list[Span]:
    """The clauses of one sentence of folded text."""
    edges = [start, *map(re.Match.end, _CLAUSE_END.finditer(text, start, end)), end]
    return [span for span in pairwise(edges) if _CONTENT.search(text, *span)]


def clauses(text: str) -> list[Span]:
    """The clauses of a turn, in order. A block of code ends one, and reasoning is in none.

    >>> text = "不对，请重算。Good try, but no."
    >>> [text[start:end] for start, end in clauses(text)]
    ['不对，', '请重算。', 'Good try,', 'but no.']
    """
    prose = Prose(text)
    sentences = pairwise(sentence_edges(prose.text))
    return [
        prose.locate(*span) for edges in sentences for span in split_clauses(prose.text, *edges)
    ]
