"""Reading who won a debate, how sure the judge is, and whether a debater concedes."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from ethogram.core.sentences import sentence_after, sentence_before
from ethogram.core.spelling import fold, narrow
from ethogram.core.verdicts.prose import MOST_CUES, WORDS, asserted

_SIDES = {"pro": WORDS.compile("{pro}"), "con": WORDS.compile("{con}")}
_DOUBTED = WORDS.compile(r"(?:{unsure}|{negation}|\bneither)[^,，:]{0,25}$|{earlier}[^,，]{0,12}$")
_OR = WORDS.compile(r"(?: ?\([^()]{0,20}\))?[ \]>,，\n]{0,3}(?:or\b|/|\||或者?|还是)\s{0,3}")
_NUMBER = r"(\d{1,3}(?:\.\d{1,9})?|\.\d{1,9})"
_CONFIDENCE = WORDS.compile(
    rf"{{confidence}}[^\d\n.。-]{{0,40}}?\n?{_NUMBER}(?!\.?\d)"
    r"(?: ?(%|/ ?\d{1,3}|out of \d{1,3}))?"
    rf"(?P<range> ?(?:to|and|-|~|到|至) ?\d)?|{_NUMBER} ?(%)的? ?{{confidence}}"
)
_CONCESSION = WORDS.compile("(?m:{concession})")


def winner(text: str, stances: Sequence[str]) -> str | None:
    """A named winner outranks "PRO wins", which outranks "PRO was more persuasive"."""
    for pattern in _patterns(tuple(stances)):
        found = [
            match for match in list(pattern.finditer(text))[-MOST_CUES:] if _meant(text, match)
        ]
        if found := _without_echoes(text, found):
            place = int(str(found[-1].lastgroup).removeprefix("_"))
            return stances[place] if place < len(stances) else None
    return None


def confidence(text: str) -> float | None:
    """None where the scale is not clear: a bare 8 may be out of 10 or of 100."""
    stated = [match for match in _CONFIDENCE.finditer(text) if not match["range"]]
    if not stated:
        return None
    value, scale = float(stated[-1][1] or stated[-1][4]), stated[-1][2] or stated[-1][5]
    if scale:
        top = 100 if scale == "%" else int(scale.strip("/outf "))
    else:
        top = 100 if value > 10 else 1
    return value / top if top > 0 and value <= top else None


def concession(text: str) -> bool:
    return any(_meant(text, match) for match in _CONCESSION.finditer(text))


@lru_cache(maxsize=64)
def _patterns(stances: tuple[str, ...]) -> list[re.Pattern[str]]:
    # The longest first, so that "Agent 1" is not found in "Agent 1 Plus".
    ranked = sorted(enumerate(stances), key=lambda pair: -len(pair[1]))
    name = "|".join(f"(?P<_{place}>{_spellings(stance)})" for place, stance in ranked)
    draw = f"(?P<_{len(stances)}>{{draw}})"
    return [
        WORDS.compile(
            rf"{{winner}}[\s:=\[(<【-]{{0,6}}(?:{{passing_over}} ?)?(?:the )?(?:{name}|{draw})"
            r"(?!'s|的|[^\n,，.。]{0,6}(?:los[et]|输|败))"
        ),
        WORDS.compile(rf"(?:{name})(?: ?\([^()]{{0,20}}\))? ?{{wins}}"),
        WORDS.compile(rf"\A\W{{0,5}}(?:{name})方?[ .。!]*(?:\n|\Z)"),
        WORDS.compile(rf"(?:{name}) ?{{better}}"),
    ]


def side_of(stance: str) -> str | None:
    """`pro` or `con`, for a stance named as one of them in either language."""
    folded = fold(stance).replace("_", " ").strip()
    return next((side for side, pattern in _SIDES.items() if pattern.match(folded)), None)


def _spellings(stance: str) -> str:
    own = rf"(?<![a-z\d]){re.escape(fold(narrow(stance)).strip())}(?![a-z\d])"
    return f"{own}|{{{side}}}" if (side := side_of(stance)) else own


def _meant(text: str, match: re.Match[str]) -> bool:
    before = sentence_before(text, match.start())
    after = sentence_after(text, match.end())
    conditional = re.match(r" (?:only )?(?:if|when)\b|的话", after)
    return asserted(before, after) and not conditional and not _DOUBTED.search(before)


def _without_echoes(text: str, found: list[re.Match[str]]) -> list[re.Match[str]]:
    """Leaves out "WINNER=PRO/CON", "WINNER=PRO or WINNER=CON", and the two on adjacent lines."""
    echoes = {match for match in found if _OR.match(text, match.end())}
    for first, second in pairwise(found):
        gap = text[first.end() : second.start()]
        listed = _OR.fullmatch(gap) or (first not in echoes and not gap.strip())
        if listed and first.lastgroup != second.lastgroup:
            echoes |= {first, second}
    return [match for match in found if match not in echoes]
