"""Markdown records of debates, with a heading for each speech."""

import re
from collections import Counter
from collections.abc import Sequence

from ethogram.collect.importing.prose import (
    bodies,
    follows_rule,
    outside_code,
    stated_facts,
    trimmed,
)
from ethogram.collect.importing.source import Source
from ethogram.collect.importing.speakers import heading, is_known, is_name
from ethogram.collect.importing.words import pattern
from ethogram.core.exchange import Entry
from ethogram.core.records import Turn

RANK = 2
_HEADING = re.compile(r"^(#{1,6})[ \t]+(\S[^\n]{0,999})$", re.MULTILINE)
_Marks = Sequence[re.Match[str]]


def read(content: object, source: Source) -> list[Entry] | None:
    if not isinstance(content, str):
        return None
    headings = list(_HEADING.finditer(content))
    start = next((h.start() for h in headings if _is(h, "record")), 0)
    speeches = _speeches(content, start, headings)
    if len(speeches) < 2:
        return None
    level = len(speeches[0][1])
    # What is above the level of a speech, and is a known section, is part of no speech.
    sections = [h for h in headings if len(h[1]) < level and _is(h, "section")]
    marks = sorted([*speeches, *sections], key=lambda mark: mark.start())
    turns: list[Turn] = []
    others: dict[str, str] = {}
    for mark, body in bodies(content, marks):
        if len(mark[1]) == level:
            turns.append(heading(mark[2]).turn(trimmed(body)))
        elif text := trimmed(body):
            others[heading(mark[2]).speaker] = text
    known = stated_facts(content[: marks[0].start()])
    if "question" not in known and headings[0].start() < marks[0].start():
        known["question"] = re.sub(r"^[^:：]{1,20}[:：]\s*", "", headings[0][2].strip())
    return [Entry(turns=turns, tags=others, **known)]


def _is(mark: re.Match[str], what: str) -> bool:
    return bool(pattern("speakers", what).fullmatch(heading(mark[2]).speaker))


def _speeches(text: str, start: int, headings: _Marks) -> _Marks:
    """Speeches open in one way throughout. Headings inside a speech open in any way."""
    known = [h for h in headings if h.start() > start and is_known(heading(h[2]).speaker)]
    named = [
        h
        for h in outside_code(_HEADING, text)
        if h.start() >= start and is_name(heading(h[2]).speaker) and not _is(h, "section")
    ]
    uses = Counter(heading(mark[2]).speaker for mark in named)
    recurring = [mark for mark in named if uses[heading(mark[2]).speaker] > 1]
    sure = (
        known
        if len(known) > 1
        else recurring or [h for h in named if h is not named[0] or len(h[1]) > 1]
    )
    if not sure:
        return []
    level = Counter(mark[1] for mark in sure).most_common(1)[0][0]
    sure = [mark for mark in sure if mark[1] == level]
    ruled = [mark for mark in sure[1:] if follows_rule(text, mark.start())]
    if len(ruled) > 0.8 * (len(sure) - 1):
        return [sure[0], *ruled]
    if len(known) > 1:
        return sure
    # A log of people's names may have one who speaks once, if its speeches hold no headings.
    beside = [mark for mark in named if mark[1] == level]
    every = [mark for mark in headings if mark[1] == level and mark.start() >= beside[0].start()]
    return beside if len(beside) == len(every) else sure if recurring else []
