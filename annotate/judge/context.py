"""The part of a request that is a turn's own: the question, what came before, and the turn."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from heapq import merge
from itertools import chain

from ethogram.annotate.judge.prompt import fence
from ethogram.core.blinding import Blind
from ethogram.core.models.messages import estimate_tokens
from ethogram.core.records import Transcript, storable

HISTORY_TOKENS = 4000
TURN_TOKENS = 1500
"""For one earlier turn, so that a long listing does not push out all the others."""
_LEFT_OUT = "(Some earlier turns are left out.)"


class Context:
    def __init__(self, transcript: Transcript, blind: Blind) -> None:
        self._transcript, self._blind = transcript, blind
        self._blocks: dict[tuple[int, bool], str] = {}
        self._by_speaker: defaultdict[str, list[int]] = defaultdict(list)
        for number, turn in enumerate(transcript.turns):
            self._by_speaker[turn.speaker].append(number)
        self._task = next((n for n, t in enumerate(transcript.turns) if t.kind == "task"), None)

    def of(self, number: int) -> str | None:
        """None where the turn says nothing."""
        turn = self._transcript.turns[number]
        if not (said := self._blind.text(turn.text)):
            return None
        question = self._question(number)
        blocks = [
            *([fence("question", self._blind.text(question))] if question else []),
            *self._history(number, question),
            fence("turn", said, speaker=self._blind.speaker(turn.speaker)),
        ]
        return storable("\n".join(blocks))

    def _question(self, number: int) -> str:
        question, task = self._transcript.item.question.strip(), self._task
        if not question and task is not None and task < number:
            return self._transcript.turns[task].text.strip()
        return question

    def _history(self, number: int, question: str) -> list[str]:
        turns = self._transcript.turns
        kept: dict[int, str] = {}
        room = HISTORY_TOKENS
        for earlier in self._by_need(number):
            if earlier in kept or (
                earlier == self._task and turns[earlier].text.strip() == question
            ):
                continue
            block = self._block(earlier, own=turns[earlier].speaker == turns[number].speaker)
            room -= estimate_tokens(block) + 1
            if room < 0:
                kept[-1] = _LEFT_OUT
                break
            kept[earlier] = block
        return [block for _, block in sorted(kept.items()) if block]

    def _by_need(self, number: int) -> Iterator[int]:
        """The speaker's own last turn, which shows what changed, then all from the newest back."""
        spoken = self._by_speaker[self._transcript.turns[number].speaker]
        before = bisect_left(spoken, number)
        own = (spoken[at] for at in reversed(range(before)))
        sees = self._transcript.turns[number].sees
        seen = reversed(range(number) if sees is None else sorted(n for n in sees if n < number))
        return chain(spoken[before - 1 : before], merge(own, seen, reverse=True))

    def _block(self, number: int, own: bool) -> str:
        if (number, own) not in self._blocks:
            turn = self._transcript.turns[number]
            text = self._blind.text(turn.text if own or turn.heard is None else turn.heard)
            kind = {} if turn.kind == "speech" else {"kind": turn.kind}
            speaker = self._blind.speaker(turn.speaker)
            block = text and fence("earlier", _shortened(text), speaker=speaker, **kind)
            self._blocks[number, own] = block
        return self._blocks[number, own]


def _shortened(text: str) -> str:
    """Keeps both ends: a turn opens with its response to others, and closes with its answer."""
    tokens = estimate_tokens(text)
    if tokens <= TURN_TOKENS:
        return text
    end = len(text) * TURN_TOKENS // tokens // 2
    return _shortened(f"{text[: end - 5]} […] {text[5 - end :]}")
