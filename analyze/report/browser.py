"""The transcripts that the report embeds: all of them if they fit, and else a sample."""

import heapq
import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from itertools import accumulate

from jinja2.utils import htmlsafe_json_dumps

from ethogram.core.labels import Settled
from ethogram.core.records import Span, Transcript, Turn, digest

MAX_BYTES = 11_000_000
MAX_TRANSCRIPTS = 5_000
_WORD = re.compile(r"[A-Za-z0-9]+\s*|.\s*", re.DOTALL)


class Shelf:
    """Keeps the transcripts of highest rank within a budget, as they stream past.

    Rank is by lot, drawn from the id. The first transcript in which a role of a condition shows an
    act goes ahead of the rest, so that a rare rate still has a turn to link to.
    """

    def __init__(self) -> None:
        self._kept: list[tuple[tuple[bool, str], int, bytes]] = []
        self._bar = (False, "")
        self._bytes = 0
        self._witnessed: set[tuple[str, str, str]] = set()
        self.offered = 0

    def offer(self, transcript: Transcript, final: Mapping[int, Settled]) -> None:
        self.offered += 1
        cells = {
            (transcript.condition, transcript.turns[turn].part, act)
            for turn, settled in final.items()
            for act, shown in settled.values.items()
            if shown
        }
        rank = (not cells <= self._witnessed, digest(transcript.id))
        if rank <= self._bar:
            return
        page = as_json(_page(transcript, final)).encode()
        if len(page) > MAX_BYTES // 2:
            return
        self._witnessed |= cells
        heapq.heappush(self._kept, (rank, self.offered, page))
        self._bytes += len(page)
        while self._bytes > MAX_BYTES or len(self._kept) > MAX_TRANSCRIPTS:
            self._bar, _, dropped = heapq.heappop(self._kept)
            self._bytes -= len(dropped)

    def pages(self) -> list[str]:
        """As JSON that is safe inside a script element, in the study's order."""
        return [page.decode() for _, _, page in sorted(self._kept, key=lambda kept: kept[1])]


def as_json(value: object) -> str:
    return str(htmlsafe_json_dumps(value, ensure_ascii=False, separators=(",", ":")))


def _filled(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value}


def _page(transcript: Transcript, final: Mapping[int, Settled]) -> dict[str, object]:
    outcome = {True: "right", False: "wrong", None: "ungraded"}[transcript.correct]
    return _filled(
        id=transcript.id,
        condition=transcript.condition,
        question=transcript.item.question,
        gold=transcript.item.gold,
        answer=transcript.answer,
        outcome="failed" if transcript.status == "failed" else outcome,
        error=transcript.error,
        origin=transcript.fork and transcript.fork.transcript,
        turns=[_turn(turn, final.get(at)) for at, turn in enumerate(transcript.turns)],
    )


def _turn(turn: Turn, settled: Settled | None) -> dict[str, object]:
    struck, added = ([], "") if turn.heard is None else edits(turn.text, turn.heard)
    shown = [name for name, value in settled.values.items() if value] if settled else []
    return _filled(
        speaker=turn.speaker,
        role=turn.part,
        kind=turn.kind,
        scripted=turn.scripted,
        text=turn.text,
        struck=struck,
        added=added,
        answer=turn.answer,
        verdict=turn.verdict,
        shown=shown,
        labeller=settled and settled.labeller,
        evidence=settled
        and {act: spans for act, spans in settled.evidence.items() if act in shown},
    )


def edits(spoken: str, heard: str) -> tuple[list[Span], str]:
    """The spans that listeners did not get, and the text that they got besides.

    >>> edits("Wrong. Use minutes. Try again.", "Wrong. Try again. Good luck!")
    ([(7, 20)], 'Good luck!')
    """
    before, after = _WORD.findall(spoken), _WORD.findall(heard)
    starts = [0, *accumulate(map(len, before))]
    matcher = SequenceMatcher(None, [w.strip() for w in before], [w.strip() for w in after])
    changes = [c for c in matcher.get_opcodes() if c[0] != "equal"]
    struck = [_aligned(spoken, starts[a], starts[b]) for _, a, b, _, _ in changes if a < b]
    return struck, "".join(word for *_, a, b in changes for word in after[a:b]).strip()


def _aligned(text: str, start: int, end: int) -> Span:
    """Removing ". B" from "A. B." leaves what removing " B." does, and the second is the clause."""
    while end < len(text) and text[start] == text[end] and not text[start].isalnum():
        start, end = start + 1, end + 1
    return start, end
