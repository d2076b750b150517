"""What a judge has answered in a study, and what it has still to be asked."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from ethogram.annotate.judge.replies import Unusable
from ethogram.annotate.judge.requests import Judge, Request
from ethogram.core.models.messages import Reply
from ethogram.core.records import Label, Transcript, digest
from ethogram.core.store import Store


@dataclass
class Standing:
    """Counts over the transcripts in the share."""

    transcripts: int = 0
    took_part: int = 0
    turns: int = 0
    judged: int = 0
    errors: Counter[str] = field(default_factory=Counter)


class Ledger:
    def __init__(self, store: Store, judge: Judge, share: float) -> None:
        self.store, self.judge, self._share = store, judge, share
        self._conditions = frozenset(condition.name for condition in store.conditions())

    def _transcripts(self, share: float) -> Iterator[tuple[Transcript, dict[int, Label]]]:
        for transcript, labels in self.store.labelled([self.judge.labeller]):
            # A fixed lot for each transcript makes a larger share hold every smaller one.
            if int(digest("share", transcript.id), 16) / 16**32 <= share:
                yield transcript, labels[self.judge.labeller.name]

    def requests(self, share: float) -> Iterator[Request]:
        for transcript, labels in self._transcripts(share):
            yield from self.judge.requests(transcript, labels, self._conditions)

    def missing(self) -> Iterator[Request]:
        return (request for request in self.requests(self._share) if not request.done)

    def to_ask(self) -> Iterator[Request]:
        """One request for each call that is needed."""
        keys: set[str] = set()
        for request in self.missing():
            if request.key not in keys and self.known(request) is None:
                keys.add(request.key)
                yield request

    def known(self, request: Request) -> Label | None:
        """The label that needs no call: the turn is empty, or its twin was answered."""
        reply = self.store.reply(request.key, Reply)
        with suppress(Unusable):
            if reply or request.text is None:
                return self.judge.label(request, reply)
        return None

    def accept(self, request: Request, reply: Reply) -> Label:
        """Keeps a usable reply for the turn's twins. Raises `Unusable`."""
        label = self.judge.label(request, reply)
        self.store.put_reply(request.key, Reply(text=reply.text))
        return label

    def record(self, *labels: Label) -> None:
        self.store.put_labels(self.judge.labeller, labels)

    def standing(self) -> Standing:
        standing = Standing()
        judge = _bare(self.judge.model.name)
        for transcript, labels in self._transcripts(self._share):
            spoken = {n: turn for n, turn in enumerate(transcript.turns) if turn.counts}
            speakers = {turn.model or turn.speaker for turn in spoken.values()}
            errors = [label.error for number, label in labels.items() if number in spoken]
            standing.transcripts += 1
            standing.took_part += judge in map(_bare, speakers)
            standing.turns += len(spoken)
            standing.judged += errors.count(None)
            standing.errors.update(filter(None, errors))
        return standing


def _bare(model: str) -> str:
    """
    >>> _bare("openai/GPT-4o-2024-08-06")
    'gpt-4o'
    """
    return re.sub(r"^.*/|(:latest|-latest|-\d{4}(-?\d\d-?\d\d)?)$", "", model.casefold())
