"""The spelling that cues are matched in: lower case, half width and Simplified script."""

import sys
import unicodedata

import numpy as np
from numpy.typing import NDArray

from ethogram.core.spelling import fold, narrow

Codes = NDArray[np.uint32]
DROPPED = 1
_UNKNOWN = 0
_TABLE = np.zeros(sys.maxunicode + 1, np.uint32)
"""What each character folds to, filled as they are met: `str.translate` is ten times slower."""
_VARIANTS = {"，": ",", "–": "—", "著": "着", "妳": "你", "您": "你", "\n": "\n", "*": chr(DROPPED)}


def fold_codes(text: str) -> Codes:
    """One code point for each character. Emphasis marks and invisible ones are `DROPPED`."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    folded = _TABLE.take(codes)
    if not folded.all():
        for code in np.unique(codes[folded == _UNKNOWN]):
            _TABLE[code] = ord(_fold_character(chr(code)))
        folded = _TABLE.take(codes)
    return folded


def spell(codes: Codes) -> str:
    return codes.tobytes().decode("utf-32-le")


def fold_phrase(phrase: str) -> str:
    """A word or phrase as the rules read it.

    >>> fold_phrase("**請**  ＯＫ，Don’t")
    "请 ok,don't"
    """
    return " ".join(spell(fold_codes(phrase)).replace(chr(DROPPED), "").split())


def _fold_character(character: str) -> str:
    if character in _VARIANTS:
        return _VARIANTS[character]
    if character.isspace():
        return " "
    plain = fold(narrow(character))
    if not plain or unicodedata.category(character) == "Cc":
        return chr(DROPPED)
    return plain if len(plain) == 1 else character
