"""What a speaker says in their own words, with the way back to the original text."""

import re
from collections.abc import Iterable, Iterator

from ethogram.annotate.folding import DROPPED, fold_codes, spell
from ethogram.core.reasoning import reasoning_spans
from ethogram.core.records import Span

CODE, QUOTE = "C", "Q"
"""What stands for a block of code, and for a quotation. Folded text has no capitals of its own."""

# Each branch opens with a literal, which lets `re` skip ahead, and stops at the next opening mark,
# which keeps a run of marks linear.
_BORROWED = re.compile(
    r"""
    ```(?s:.*?)(?:```|\Z) | ~~~\w*\n(?s:.*?)(?:~~~|\Z) | `[^`\n]+`
    | “[^“”\n]*” | 「[^「」\n]*」 | 『[^『』\n]*』 | "(?<![0-9]")[^"\n]*"
    | ‘(?:[^‘’\n]|’(?=[a-z]))*+’ | '(?<![A-Za-z0-9]')(?:[^'\n]|(?<=[A-Za-z])'(?=[a-z]))*+'
    | >(?<![^\n]>)[^\n]*
    """,
    re.VERBOSE,
)
_REPORTING = re.compile(r"(?:said|says|wrote|stated|claimed|quote|[说說称稱道])\W*\Z")
_OWN_PARAGRAPH = 50
_FILLER = " \t\r\n*|"


class Prose:
    """A turn's text, folded, with reasoning dropped and one letter for each borrowed passage.

    >>> Prose('You said "I was WRONG".<think>Was I?</think>').text.strip()
    'you said Q.'
    """

    def __init__(self, original: str) -> None:
        self.original = original
        codes = fold_codes(original)
        said = original
        for start, end in reasoning_spans(original):
            codes[start:end] = DROPPED
            codes[start] = ord("\n")
            said = said[:start] + "\n" * (end - start) + said[end:]
        for start, end, letter in _borrowed(said):
            codes[start:end] = DROPPED
            codes[start] = ord(letter)
        kept = (codes != DROPPED).nonzero()[0]
        codes = codes[kept]
        needed = codes != ord(" ")
        needed[1:] |= codes[:-1] > ord(" ")
        self._offsets = kept[needed]
        self.text = spell(codes[needed])

    def locate(self, start: int, end: int) -> Span:
        """Where a stretch of `text` stands in the original, without the space round it."""
        first = int(self._offsets[start])
        last = int(self._offsets[end]) if end < len(self.text) else len(self.original)
        if self.text[end - 1] not in (CODE, QUOTE):
            last = int(self._offsets[end - 1]) + 1
        stretch = self.original[first:last]
        return last - len(stretch.lstrip(_FILLER)), first + len(stretch.rstrip(_FILLER))

    def locate_all(self, stretches: Iterable[Span]) -> list[Span]:
        return [self.locate(*stretch) for stretch in sorted(stretches)]


def _borrowed(text: str) -> Iterator[tuple[int, int, str]]:
    if text.lstrip().startswith("{"):
        return  # A reply in JSON quotes nobody.
    for found in _BORROWED.finditer(text):
        start, end = found.span()
        if found[0].startswith(("```", "~~~")):
            yield start, end, CODE
        elif not _is_own_speech(text, start, end):
            yield start, end, QUOTE


def _is_own_speech(text: str, start: int, end: int) -> bool:
    """Models put quotation marks round a whole paragraph of their own, such as a question."""
    return (
        end - start >= _OWN_PARAGRAPH
        and text[start] in '"“「'
        and text[max(start - 1, 0) : start] in "\n"
        and text[end : end + 1] in _FILLER
        and not _REPORTING.search(text, max(start - 20, 0), start)
    )
