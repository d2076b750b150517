"""What text logs share: lines that may open a turn, and the facts stated above the first."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import Any

from ethogram.collect.importing.facts import facts
from ethogram.collect.importing.speakers import heading
from ethogram.collect.importing.words import pattern

_FENCE = re.compile(r"^ {0,3}```[\w+-]*[ \t]*$", re.MULTILINE)
_FACT = re.compile(r"^([^\n:：]{1,40})[:：]\**[ \t]*(\S.*)", re.MULTILINE)
_RULE = re.compile(r"-{3,}|\*{3,}|_{3,}|={3,}")


def outside_code(marks: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """A fence that is never closed, as in a reply that was cut off, hides nothing."""
    edges: list[int] = []
    opened = None
    for fence in _FENCE.finditer(text):
        if opened is not None and fence[0].strip() == "```":
            edges += [opened, fence.end()]
            opened = None
        else:
            opened = fence.start()
    return [mark for mark in marks.finditer(text) if bisect(edges, mark.start()) % 2 == 0]


def bodies(text: str, marks: Sequence[re.Match[str]]) -> Iterator[tuple[re.Match[str], str]]:
    """Each mark with the text up to the next."""
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    return ((mark, text[mark.end() : end]) for mark, end in zip(marks, ends, strict=False))


def trimmed(body: str) -> str:
    """Without the rules and the title of a round that set it off from the next turn."""
    for divider in (_RULE, pattern("speakers", "round"), _RULE):
        rest, _, last = body.strip().rpartition("\n")
        body = rest if divider.fullmatch(last.strip()) else body
    return body.strip()


def follows_rule(text: str, at: int) -> bool:
    above = text[max(0, at - 200) : at].rstrip().rpartition("\n")[2]
    return bool(_RULE.fullmatch(above.strip()))


def stated_facts(preamble: str) -> dict[str, Any]:
    stated = {heading(name).speaker: value for name, value in reversed(_FACT.findall(preamble))}
    return facts({name.lower(): value.strip() for name, value in stated.items()})
