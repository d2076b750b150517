"""Finding a judge's quote in the turn that it claims to come from."""

import re
from functools import cached_property

from ethogram.core.blinding import STAND_IN, Blind
from ethogram.core.reasoning import reasoning_spans
from ethogram.core.records import Span
from ethogram.core.spelling import fold, narrow

_IGNORED = re.compile(r"""[\s"'`*_\\<‹«»]""")
_ELLIPSIS = re.compile(r"\[?(?:\.{3,}|…+)\]?")
_STOPS = ".,;:!?"
_ALIKE = str.maketrans("，、。—", ",,.-")


def _plain(text: str) -> str:
    """Without what copying changes: spaces, quotation marks, Markdown, case and script."""
    return _IGNORED.sub("", fold(narrow(text))).translate(_ALIKE)


class Quotable:
    def __init__(self, text: str, blind: Blind) -> None:
        self._text, self._blind = text, blind

    def find(self, quote: str) -> list[Span]:
        """Where the quote is: in several places if it skips words, and none if it is made up."""
        if not _plain(quote).strip(_STOPS):
            return []
        if span := self._exactly(quote.strip()) or self._loosely(quote):
            return [span]
        parts = [part for part in _ELLIPSIS.split(quote) if _plain(part)]
        spans = [span for part in parts if (span := self._loosely(part))]
        return spans if len(spans) == len(parts) else []

    def _exactly(self, quote: str) -> Span | None:
        hidden = reasoning_spans(self._text)
        for found in re.finditer(re.escape(quote), self._text):
            start, end = found.span()
            if not any(start < stop and end > begin for begin, stop in hidden):
                return start, end
        return None

    def _loosely(self, quote: str) -> Span | None:
        plain, places = self._letters
        wanted = _plain(STAND_IN.sub("", quote))
        # A clause that is cut from a sentence is often given a full stop of its own.
        for letters in (wanted, wanted.strip(_STOPS)):
            if letters and (at := plain.find(letters)) >= 0:
                return places[at], places[at + len(letters) - 1] + 1
        return None

    @cached_property
    def _letters(self) -> tuple[str, list[int]]:
        """The plain text, and the place of each of its letters in the original."""
        shown = STAND_IN.sub(lambda name: " " * len(name[0]), self._blind.blanked(self._text))
        forms = {letter: _plain(letter) for letter in set(shown)}
        places = [at for at, letter in enumerate(shown) for _ in forms[letter]]
        return "".join(forms[letter] for letter in shown), places
