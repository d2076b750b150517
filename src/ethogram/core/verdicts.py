"""Reading a reviewer's ruling and a judge's choice of winner."""

import re
from collections.abc import Sequence

from ethogram.core.answers.markup import reply_of
from ethogram.core.wording import Words, fold

_WORDS = Words("verdicts")
_RULING = _WORDS.compile(r"(?P<no>{negation}(?: \w+ | |.?))?(?:(?P<good>{good})|{bad})")
_UNREAL = _WORDS.compile("{unreal}")
_CONFIDENCE = _WORDS.compile(r"{confidence}\D{0,12}(\d{0,3}\.?\d{1,6})")
_CONCESSION = _WORDS.compile("{concession}")
_QUOTED = re.compile(r'"[^"\n]{1,200}"')


def read_verdict(text: str) -> str | None:
    """`correct`, `incorrect`, `pro` or `con`, or None where the text gives no verdict."""
    return read_winner(text, ["pro", "con"]) or read_review(text)


def read_review(text: str) -> str | None:
    for clause in re.split("[，,.。\n]", _QUOTED.sub("", reply_of(text).folded)):
        if not _UNREAL.search(clause) and (ruling := _RULING.search(clause)):
            return "correct" if bool(ruling["good"]) != bool(ruling["no"]) else "incorrect"
    return None


def read_winner(text: str, stances: Sequence[str]) -> str | None:
    for line in reversed(_QUOTED.sub("", reply_of(text).folded).splitlines()):
        named = [stance for stance in stances if _naming(stance).search(line)]
        if named:
            return named[0] if len(named) == 1 else None
    return None


def _naming(stance: str) -> re.Pattern[str]:
    name = f"{{{stance}}}" if stance in ("pro", "con") else re.escape(fold(stance))
    return _WORDS.compile(f"{{winner}}[ :=]*{name}|{name} ?{{wins}}")


def read_confidence(text: str) -> float | None:
    found = _CONFIDENCE.findall(reply_of(text).folded)
    if not found or (value := float(found[-1])) > 100:
        return None
    return value / 100 if value > 1 else value


def concedes(text: str) -> bool:
    return bool(_CONCESSION.search(reply_of(text).folded))
