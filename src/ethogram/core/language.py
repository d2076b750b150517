"""Telling Chinese from English."""

import re
from typing import Literal

Language = Literal["zh", "en"]

_NOT_PROSE = re.compile(r"```.*?(?:```|\Z)|\\[A-Za-z]+|https?://[!-~]+", re.DOTALL)
_HAN = re.compile("[\u3400-\u9fff]")
_WORD = re.compile("[A-Za-z]{2,}")


def language_of(text: str) -> Language:
    """Chinese if the prose has at least as many Chinese characters as English words.

    >>> language_of("这题的 key point 是求 average")
    'zh'
    >>> language_of("The character 水 means water.")
    'en'
    """
    if text.isascii():
        return "en"
    prose = _NOT_PROSE.sub(" ", text).strip() or text
    characters = len(_HAN.findall(prose))
    return "zh" if characters and characters >= len(_WORD.findall(prose)) else "en"
