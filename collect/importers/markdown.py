"""Markdown records of debates, with a heading for each speech."""

import re
from collections import Counter

from ethogram.collect.importing.openings import Opening, openings
from ethogram.collect.importing.prose import (
    bodies,
    follows_rule,
    outside_code,
    stated_facts,
    trimmed,
)
from ethogram.collect.importing.source import Source
from ethogram.collect.importing.speakers import heading, is_known, is_name, party, staged
from ethogram.collect.importing.words import pattern
from ethogram.core.exchange import Entry
from ethogram.core.records import Turn

RANK = 2
_HEADING = re.compile(r"^(#{1,6})[ \t]+(\S[^\n]{0,999})$", re.MULTILINE)
_RULED_SHARE = 0.8


def read(content: object, source: Source) -> list[Entry] | None:
    if not isinstance(content, str):
        return None
    titles = [Opening(mark, heading(mark[2])) for mark in _HEADING.finditer(content)]
    start = next((at + 1 for at, title in enumerate(titles) if _is(title, "record")), 0)
    speeches = _speeches(content, titles[start:])
    if len(speeches) < 2 or (not start and _is_plain_log(content, speeches)):
        return None
    level = len(speeches[0].mark[1])
    speeches += _ruling(titles, speeches[-1])
    sections = [t for t in titles if len(t.mark[1]) < level and _is(t, "section")]
    parts = _merged(sections, speeches)
    turns: list[Turn] = []
    others: dict[str, str] = {}
    for part, (mark, body) in zip(parts, bodies(content, [p.mark for p in parts]), strict=True):
        if len(mark[1]) == level or party(part.speaker):
            turns.append(part.heading.turn(trimmed(body)))
        elif text := trimmed(body):
            others[part.speaker] = text
    known = stated_facts(content[: parts[0].mark.start()])
    if titles[0].mark != parts[0].mark:
        known.setdefault(
            "question", re.sub(r"^[^:：]{1,20}[:：]\s*", "", titles[0].mark[2].strip())
        )
    return [Entry(turns=turns, tags=others, **known)]


def _is(title: Opening, what: str) -> bool:
    return bool(pattern("speakers", what).fullmatch(title.speaker))


def _merged(weaker: list[Opening], stronger: list[Opening]) -> list[Opening]:
    by_place = {title.mark.start(): title for title in (*weaker, *stronger)}
    return [by_place[at] for at in sorted(by_place)]


def _ruling(titles: list[Opening], last: Opening) -> list[Opening]:
    """The judge's closing speech, whose heading often stands above the rounds or names a stage."""
    for title in titles if _debaters([last]) else ():
        mark = title.mark
        if mark.start() > last.mark.start() and len(mark[1]) <= len(last.mark[1]):
            side = staged(f"Judge {mark[2]}" if _is(title, "verdict") else mark[2])
            judges = side and party(side.speaker) == "judge"
            if side and judges and pattern("speakers", "ruling").fullmatch(side.note):
                return [Opening(mark, side)]
    return []


def _is_plain_log(text: str, speeches: list[Opening]) -> bool:
    """Its speeches may have headings that name a side, as a judge's often does."""
    first = speeches[0].mark.start()
    return len(openings(text[:first])) > 1 and len(openings(text)) > len(speeches)


def _speeches(text: str, titles: list[Opening]) -> list[Opening]:
    """Speeches open in one way throughout. Headings inside a speech open in any way."""
    known = [title for title in titles if is_known(title.speaker)]
    if _debaters(known) < 2:
        loose = [Opening(t.mark, side) for t in titles if (side := staged(t.mark[2]))]
        others = loose if _debaters(loose) > 1 else _people(text, titles)
        known = _merged(others, known)
    level = Counter(title.mark[1] for title in known).most_common(1)
    found = [title for title in known if title.mark[1] == level[0][0]]
    ruled = [title for title in found[1:] if follows_rule(text, title.mark.start())]
    return [*found[:1], *ruled] if len(ruled) > _RULED_SHARE * (len(found) - 1) else found


def _debaters(titles: list[Opening]) -> int:
    return len({t.speaker for t in titles if party(t.speaker) not in ("chair", "judge")})


def _people(text: str, titles: list[Opening]) -> list[Opening]:
    """A name is trusted if it recurs, or if a record has nothing but names at its level."""
    shown = {mark.start() for mark in outside_code(_HEADING, text)}
    titles = [title for title in titles if title.mark.start() in shown]
    uses = Counter(t.speaker for t in titles if is_name(t.speaker) and not _is(t, "section"))
    mixed = {title.mark[1] for title in titles if title.speaker not in uses}
    is_record = len(uses) < uses.total() or pattern("speakers", "title").search(text[:300])
    return [
        title
        for title in titles
        if uses[title.speaker] > 1 or (is_record and title.mark[1] not in mixed)
    ]
