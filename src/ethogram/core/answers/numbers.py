"""Finding numbers, in digits or in English or Chinese words, and writing each in one way."""

import re
from decimal import Context, Decimal, DecimalException, localcontext
from typing import NamedTuple

from ethogram.core.wordlists import Words

_WORDS = Words("numbers")
_UNITS: dict[str, int] = _WORDS.lists["units"]
_SCALES: dict[str, int] = _WORDS.lists["scales"]
_PARTS: dict[str, int] = _WORDS.lists["parts"]
_NUMBER = _WORDS.compile("{number}")
_TOKEN = re.compile(r"\d*\.?\d+|[a-z]+|[^\s,-]")
_GROUPING = re.compile(r"(?<=\d)[,， ](?=\d)")
_LONGEST = 60
_PLACES = 10
# Overflow is an error here, so that 9^999999999 costs nothing.
_ARITHMETIC = Context(prec=_LONGEST, Emax=_LONGEST, Emin=-_LONGEST)


class Number(NamedTuple):
    value: str
    start: int
    end: int


def find_numbers(folded: str) -> list[Number]:
    """The numbers of a plain, folded text.

    >>> [number.value for number in find_numbers("1,250.50, -3/4, twenty-one, 三百五十万")]
    ['1250.5', '-0.75', '21', '3500000']
    """
    found = ((_value(match), match) for match in _NUMBER.finditer(folded))
    return [Number(value, *match.span()) for value, match in found if value is not None]


def _value(match: re.Match[str]) -> str | None:
    if len(match[0]) > _LONGEST * 3:
        return None
    if match[0].isascii() and match[0].isdigit():
        return match[0].lstrip("0") or "0"
    try:
        with localcontext(_ARITHMETIC):
            value = _magnitude(match)
            value = -value if match["minus"] else +value
            if value != value.to_integral_value():
                # Ten places give 1/3 one spelling, and take the noise off 17.999999999999996.
                value = round(value, _PLACES - min(0, value.adjusted() + 1))
            return f"{value.normalize():f}"
    except DecimalException:
        return None


def _magnitude(match: re.Match[str]) -> Decimal:
    value = _amount(match["amount"])
    if top := match["top"]:
        value += _amount(top) / _amount(match["bottom"])
    elif under := match["under"]:
        value /= _amount(under)
    elif over := match["over"]:
        value = _amount(over) / value
    elif part := match["part"]:
        value /= _PARTS[part.removesuffix("s")]
    elif power := match["power"]:
        value **= Decimal(power)
    elif exponent := match["exponent"]:
        value *= 10 ** Decimal(exponent)
    if added := match["added"]:
        value += _amount(match["count"] or "1") / _PARTS[added.removesuffix("s")]
    if whole := match["whole"]:
        value += _amount(whole)
    return value * _SCALES.get(match["scale"], 1)


def _amount(text: str) -> Decimal:
    """The value of digits, words or a mix of them, such as 3万5千 or two point five million."""
    groups: list[Decimal] = []
    pending, place, scale = Decimal(0), Decimal(0), 0
    tokens = _TOKEN.findall(_GROUPING.sub("", text))
    for token in tokens:
        if token in _SCALES:
            scale = _SCALES[token]
            while groups and groups[-1] < scale:
                pending += groups.pop()
            groups.append((pending or (0 if tokens[0] == "0" else 1)) * Decimal(scale))
            pending = place = Decimal(0)
        elif token in ("point", "点"):
            place = Decimal("0.1")
        elif token in _UNITS and place:
            pending, place = pending + place * _UNITS[token], place / 10
        elif token in _UNITS:
            # Chinese digits in a row are places (二〇二四), and English ones add up (twenty-one).
            pending = pending * (1 if token.isascii() else 10) + _UNITS[token]
        elif token[-1].isdigit():
            pending += Decimal(token)
    if len(tokens) > 2 and tokens[-2] in _SCALES and not tokens[-2].isascii() and pending < 10:
        pending *= scale // 10  # 三百五 is 350, and 一万二 is 12,000.
    return sum(groups, pending)
