"""Reading which option of a multiple-choice question a reply picks."""

import re
from functools import lru_cache
from itertools import pairwise

from ethogram.core.answers.lexicon import UNSURE, WORDS, after_lead
from ethogram.core.answers.markup import Reply, plain
from ethogram.core.spelling import fold

# "A" and "I" are also words, and a small letter is one only where it stands alone.
_LETTER = re.compile(
    r"[A-J](?![\w'-])(?!(?<=[AI]) (?!is\b|because|and\b|or\b|since|as\b)[a-z])"
    r"|[a-j](?=[)⟧]|[.。]?\s*$)",
    re.ASCII,
)
_SECOND = re.compile(r"\)? ?(?:or|and|/|或者?|和|、|还是) ?\(?[A-J]\b", re.ASCII)
_MARKED = re.compile(
    r"\(([A-J])\)|(?:[Oo]ption|[Cc]hoice|选项|選項) ?([A-J])\b|\b([A-J])\b", re.ASCII
)
_OPTION = re.compile(r"(?<![A-Za-z\d])\(?([A-J])[).、:]|\(([a-j])\)|(?<!\S)([a-j])\)")
_CHOOSING = WORDS.compile("{choosing}")
_REJECTING = WORDS.compile("{rejecting}")
_APPROVING = WORDS.compile(" ?{approving}")
_CLAUSE = re.compile("[^,，;]+")


@lru_cache(maxsize=64)
def options(question: str) -> dict[str, str]:
    """The folded text of each option that a question lists.

    >>> options("Who is oldest? (A) Louis (B) Gwen")
    {'A': 'louis', 'B': 'gwen'}
    """
    text = plain(question)
    marks: list[re.Match[str]] = []
    for mark in _OPTION.finditer(text):
        place = ord(mark[mark.lastindex or 0].upper()) - ord("A")
        if place == len(marks) or (place == 0 and len(marks) == 1):
            marks[place:] = [mark]
    edges = pairwise([*(mark.start() for mark in marks), len(text)])
    bodies = (text[mark.end() : end] for mark, (_, end) in zip(marks, edges, strict=True))
    lines = [fold(body).strip().partition("\n")[0].strip(" ,，;.。") for body in bodies]
    return dict(zip("ABCDEFGHIJ", lines, strict=False)) if len(lines) > 1 else {}


def opening(text: str, reply: Reply) -> str | None:
    folded = fold(text)
    start = after_lead(folded)
    if (letter := _letter(text, start)) is not None:
        return letter
    return _by_text(folded[: start + 60], reply.question, latest=start)


def closing(text: str, reply: Reply) -> str | None:
    folded = fold(text)
    clauses = [c for c in _CLAUSE.finditer(folded) if not _REJECTING.search(c[0])]
    for clause in reversed(clauses):
        verbs = _CHOOSING.finditer(folded, *clause.span())
        chosen = [_letter(text, after_lead(folded, verb.end())) for verb in verbs]
        marks = list(_MARKED.finditer(text, *clause.span()))
        chosen += [m[m.lastindex or 0] for m in marks if _APPROVING.match(folded, m.end())]
        marked = {mark[1] or mark[2] for mark in marks if not mark[3]}
        if picked := [letter for letter in chosen if letter is not None]:
            return picked[-1]
        if len(marked) == 1:
            return marked.pop()
    if len(text.strip()) < 5 or (text == reply.text and _OPTION.match(text)):
        return _letter(text, after_lead(folded))
    return _by_text(",".join(clause[0] for clause in clauses), reply.question, len(folded))


def _letter(text: str, start: int) -> str | None:
    letter = _LETTER.match(text, start)
    if not letter:
        return None
    return UNSURE if _SECOND.match(text, letter.end()) else letter[0].upper()


def _by_text(folded: str, question: str, latest: int) -> str | None:
    """The one option whose text is here and begins by `latest`, leaving aside those inside it."""
    named = {
        letter: body
        for letter, body in options(question).items()
        if body and 0 <= _find(body, folded) <= latest
    }
    longest = max(named, key=lambda letter: len(named[letter]), default=None)
    return longest if longest and all(body in named[longest] for body in named.values()) else None


def _find(body: str, folded: str) -> int:
    if body not in folded:
        return -1
    whole = re.search(rf"(?<![\w.]){re.escape(body)}(?!\w|[.,/]\d)", folded, re.ASCII)
    return whole.start() if whole else -1
