"""Telling a speaker's name from the other things that stand before a colon or in a heading."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from ethogram.collect.importing.kinds import spoken
from ethogram.collect.importing.words import names, pattern
from ethogram.core.records import Turn

_NOTE = re.compile(r"(.+?)\s*(?:[(（]([^()（）]{1,40})[)）]|\s(Summary))", re.IGNORECASE)
_ROUND = re.compile(r"(?:round|第)\s*(\d{1,4}|[一二三四五六七八九十])", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d][\w.'/·@#&+:-]*(?: [\w.'/·#&+-]+){0,3}")
_HAN = re.compile("[\u4e00-\u9fff]")
_NUMERALS = "一二三四五六七八九十"


class Heading(NamedTuple):
    """What opens a turn, such as `正方（第1轮）`."""

    speaker: str
    note: str

    def turn(self, text: str) -> Turn:
        number = _ROUND.search(self.note)
        return spoken(
            self.speaker,
            text,
            role=party(self.speaker) or party(self.note) or None,
            round=number and (_NUMERALS.find(number[1]) + 1 or int(number[1])),
            step=None if number else self.note or None,
        )


def heading(label: str) -> Heading:
    """
    >>> heading("**正方（立论）**:")
    Heading(speaker='正方', note='立论')
    """
    bare = re.sub(r"^[\W_]+|[\s*:：\]】]+$", "", label).replace("**", "")
    noted = _NOTE.fullmatch(bare)
    return Heading(noted[1], noted[2] or noted[3]) if noted else Heading(bare, "")


@cache
def _parties() -> dict[str, re.Pattern[str]]:
    seat = "|".join(names("speakers")["seat"])
    return {
        role: re.compile(f"(?:{'|'.join(words)})(?:{seat})?", re.IGNORECASE)
        for role, words in names("parties").items()
    }


@lru_cache(maxsize=4096)
def party(speaker: str) -> str:
    """The role of one of a debate's parties, or an empty string for anyone else."""
    return next((role for role, known in _parties().items() if known.fullmatch(speaker)), "")


def staged(label: str) -> Heading | None:
    """A party with its stage in the same words, which a heading inside a speech may have too.

    >>> staged("Round 2: Con"), staged("正方立论")
    (Heading(speaker='Con', note='Round 2'), Heading(speaker='正方', note='立论'))
    """
    sides = "|".join(side for words in names("parties").values() for side in words)
    found = re.search(rf"(?<![a-z])(?:{sides})(?![a-z])", label, re.IGNORECASE)
    if found is None or len(label) > 40:
        return None
    note = f"{label[: found.start()]} {label[found.end() :]}"
    return Heading(found[0], re.sub(r"^[\W_]+|[\W_]+$", "", note))


def is_known(speaker: str) -> bool:
    """Whether the name is one that only a speaker would have."""
    return bool(party(speaker) or pattern("speakers", "agent").fullmatch(speaker))


@lru_cache(maxsize=4096)
def is_name(label: str) -> bool:
    """
    >>> [is_name(label) for label in ("Dr. Lee", "小明", "Step 1", "我的理由如下", "Here is why")]
    [True, True, False, False, False]
    """
    if is_known(label):
        return True
    if not _NAME.fullmatch(label) or pattern("speakers", "not_name").fullmatch(label):
        return False
    sentence = sum(word.isalpha() and word.islower() for word in label.split()[1:]) > 1
    return not sentence and len(_HAN.findall(label)) <= 8
