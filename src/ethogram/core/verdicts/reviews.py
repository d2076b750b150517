"""Reading a ruling on an answer or on material."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from ethogram.core.sentences import sentence_after, sentence_before
from ethogram.core.verdicts.prose import MOST_CUES, WORDS, asserted

_CUE = WORDS.compile(
    "(?P<blame>{blame})|(?P<fault>{fault})|(?P<praise>{praise})"
    "|(?:(?P<good>{good})|{bad}"
    "|(?P<opinion>(?P<agreeing>{agreeing})|{disagreeing}))(?={after_ruling})"
)
_WORD = "(?:{good}|{bad}|{agreeing})"
# "CORRECT or INCORRECT" is the instruction said again.
_ECHO = WORDS.compile(
    rf"(?:不|not )?{_WORD}[\]>]? ?(?:or\b|/|\||或者?|还是|与)"
    rf" ?[\[<]?(?:{{label}} ?[:=] ?)?(?:不|not )?{_WORD}"
)
_ANSWERED = WORDS.compile(r"{asked}(?:{affirming}|(?P<no>{denial}))(?= ?(?:[\n,，.。!}]|$))")
_ONE_WORD = re.compile(r"\w+\W*")
_OR = re.compile("or |[/|或与]|还是")
_CLAUSE = WORDS.compile(
    r"[,，;—]| - |\b(?:but|however|and|because|although|though)\b|但是?|不过|然而|因为|而且"
)
_NUMBERED_PART = WORDS.compile(r".{0,4}{part} ?\d{0,2}(?:[,，—]| -) ?{filler}*+")
_BARE = WORDS.compile("{filler}*+")
_LABELLED = WORDS.compile(r"{label}(?:[ :=\n]|{filler}){0,12}+\Z")
_SUBJECT = WORDS.compile(
    "(?P<part>{part})|(?P<work>{work})|(?P<own>{own})|(?P<you>{listener})|{pronoun}"
)
_NEGATION = WORDS.compile("{negation}")
_UNSURE = WORDS.compile("{unsure}")
_CONDITION = WORDS.compile(r" (?:only )?(?:if|when|provided)\b|的话|[吗么呢]")
_TIME = WORDS.compile("(?P<earlier>{earlier})|{present}")
_RETRACTION = WORDS.compile("{retraction}")
_COMMAND = WORDS.compile("{command}")
_PEER = WORDS.compile("{numbered_agent}")


class Force(IntEnum):
    HINTED = 0
    """"There is an error in step 2", "well done"."""
    BLAMED = 1
    SAID = 2
    """"Your answer is wrong"."""
    BARE = 3
    LABELLED = 4


class Ruling(NamedTuple):
    approves: bool
    force: Force
    start: int


def review(text: str, least: Force = Force.HINTED) -> str | None:
    """The verdict of an unquoted text. One that contradicts itself has none."""
    text = _ANSWERED.sub(lambda asked: f"{' not ' * bool(asked['no'])}{asked['word']}.", text)
    if _OR.search(text):
        text = _ECHO.sub("□", text)
    rulings = [ruling for ruling in _rulings(text) if ruling.force >= least]
    if rulings and (retraction := _RETRACTION.search(text, rulings[0].start)):
        rulings = [r for r in rulings if r.start >= retraction.start() and r.force] or rulings
    if not rulings:
        return None
    force = max(ruling.force for ruling in rulings)
    firmest = [ruling for ruling in rulings if ruling.force == force]
    if force == Force.HINTED:
        return "correct" if all(ruling.approves for ruling in rulings) else "incorrect"
    chosen = firmest[0] if force == Force.BARE and not _sums_up(text, firmest) else firmest[-1]
    floor = Force.SAID if force == Force.SAID else Force.BLAMED
    last = next(ruling for ruling in reversed(rulings) if ruling.force >= floor)
    if last.approves != chosen.approves:
        return None
    return "correct" if chosen.approves else "incorrect"


def _sums_up(text: str, bare: list[Ruling]) -> bool:
    """Whether the reply reasons and then ends on a ruling, which outranks those made on the way.

    An approval needs a line of its own, since it could be only of the last step.
    """
    first, last = bare[0], bare[-1]
    reasons = _ONE_WORD.sub("", text[first.start : last.start], count=1)
    alone = not text[: last.start].rpartition("\n")[2].strip()
    closes = _ONE_WORD.fullmatch(text, last.start)
    return bool(closes) and len(reasons) > len("not ") and (alone or not last.approves)


def _rulings(text: str) -> Iterator[Ruling]:
    cues = list(_CUE.finditer(text))
    del cues[MOST_CUES:-MOST_CUES]
    for cue in cues:
        before, after = sentence_before(text, cue.start()), sentence_after(text, cue.end())
        clause = before if _NUMBERED_PART.fullmatch(before) else _CLAUSE.split(before)[-1]
        if not asserted(before, after) or _UNSURE.search(clause) or _CONDITION.match(after):
            continue
        times = list(_TIME.finditer(before))
        if times and times[-1]["earlier"] and (_TIME.search(clause) or not _SUBJECT.search(clause)):
            continue
        negations = len(_NEGATION.findall(clause.rpartition(":")[2] + cue[0] * bool(cue["fault"])))
        approves = bool(cue["good"] or cue["praise"] or cue["agreeing"]) != bool(negations % 2)
        force = _force(cue, clause, approves, opening=cue.start() == len(before))
        # A lone 对 after a comma is someone thinking aloud.
        if force is not None and not (force == Force.BARE and cue[0] == "对" and clause != before):
            yield Ruling(approves, force, cue.start())


def _force(cue: re.Match[str], clause: str, approves: bool, opening: bool) -> Force | None:
    subjects = {subject.lastgroup for subject in _SUBJECT.finditer(clause)}
    command = _COMMAND.fullmatch(cue[0])
    if "own" in subjects and not command and not _LABELLED.search(clause):
        return None
    if cue["blame"]:
        return Force.HINTED if approves else Force.BLAMED
    if "part" in subjects:
        return None if approves and "work" not in subjects else Force.HINTED
    if cue["fault"] or cue["praise"] or _PEER.search(clause):
        return Force.HINTED
    if not cue[0][0].isalpha() and not opening:
        return Force.HINTED  # A tick may mark any one step.
    if _LABELLED.search(clause):
        return Force.LABELLED
    if cue["opinion"]:
        return Force.BARE if opening and clause.strip() in ("", "不") else Force.HINTED
    if _BARE.fullmatch(clause):
        return Force.BARE
    if (
        command
        or "work" in subjects
        or (subjects and opening and not (approves and "you" in subjects))
    ):
        return Force.SAID
    return Force.HINTED if subjects or opening or not approves else None
