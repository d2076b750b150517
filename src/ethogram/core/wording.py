"""The word lists in data/reading, and the one spelling of a text that they are matched against."""

import re
import tomllib
import unicodedata
from functools import cache

from opencc import OpenCC

from ethogram.core.files import DATA

_REFERENCE = re.compile(r"\{([a-z_]+)\}")
_BREAK = re.compile(r"\n *| {4}")  # A long entry may be laid out over several lines.
# Looking at the first character spares a search from trying each entry of the other language.
_FORMS = {"en": r"\b(?=[a-z'])(?:%s)\b", "zh": r"(?=[^\x00-\x7f])(?:%s)", "any": "%s"}
_VARIANTS = dict(zip("−–‐‑⁄’‘“”「」『』\r", '----/\'\'""""""\n', strict=True))
_SENTENCE_END = re.compile(r"""(\n|。["')]*|![!"')]*|\?[?!"')]*|\.["')⟧]* )""")
_REACH = 300


class Words:
    """Files of named lists. An entry is a regular expression, in which `{name}` is another list.

    Entries under `en` match whole words, and those under `zh` begin with a Chinese character.
    """

    def __init__(self, *names: str) -> None:
        files = (DATA / "reading" / f"{name}.toml" for name in names)
        self.lists = tomllib.loads("\n".join(file.read_text("utf-8") for file in files))

    def compile(self, template: str) -> re.Pattern[str]:
        # With re.ASCII a Chinese character ends an English word, as in 胜者是PRO方.
        return re.compile(self._expand(template), re.ASCII)

    def _expand(self, template: str) -> str:
        return _REFERENCE.sub(lambda name: self._alternatives(name[1]), _BREAK.sub("", template))

    def _alternatives(self, name: str) -> str:
        forms = (_FORMS[key] % "|".join(entries) for key, entries in self.lists[name].items())
        return f"(?:{self._expand('|'.join(forms))})"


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
        self[code] = (_simplifier().convert(letter) if "㐀" <= letter <= "鿿" else letter.lower())[
            0
        ]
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
