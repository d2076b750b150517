"""The one spelling of a text that words are matched against."""

import unicodedata
from functools import cache

from opencc import OpenCC

_VARIANTS = dict(zip("−–‐‑⁄’‘“”「」『』\r", '----/\'\'""""""\n', strict=True))


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")


class _Narrow(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = chr(code)
        # NFKC alone would make 2² into 22, and 1½ into 11/2.
        form = unicodedata.decomposition(letter).partition(" ")[0]
        if letter == "，" or form == "<super>":
            narrow = letter
        else:
            narrow = " " * (form == "<fraction>") + unicodedata.normalize("NFKC", letter)
        invisible = unicodedata.category(letter) in ("Cf", "Cs") or letter == "\ufe0f"
        self[code] = "" if invisible else "".join(_VARIANTS.get(part, part) for part in narrow)
        return self[code]


class _Folded(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = chr(code)
        folded = _simplifier().convert(letter) if "㐀" <= letter <= "鿿" else letter.lower()
        self[code] = folded[0]
        return self[code]


_NARROW, _FOLDED = _Narrow(), _Folded()


def narrow(text: str) -> str:
    """The text with ordinary forms for full-width signs, quotes and dashes.

    The Chinese comma stays, because it does not group digits as "," does.

    >>> narrow("答案：－７")
    '答案:-7'
    """
    return text.translate(_NARROW)


def fold(text: str) -> str:
    """The text in lower case and Simplified script, with every character in its place.

    >>> fold("不正確 OK")
    '不正确 ok'
    """
    return text.lower() if text.isascii() else text.translate(_FOLDED)
