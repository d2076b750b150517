"""Storing entries once each, under ids that never join two different transcripts."""

from collections import Counter, defaultdict
from itertools import count

from ethogram.collect.importing.kinds import with_kinds
from ethogram.collect.importing.restoring import Restorer
from ethogram.collect.importing.source import Source
from ethogram.collect.importing.tally import Tally
from ethogram.core import grading
from ethogram.core.exchange import Entry
from ethogram.core.records import Transcript, digest, storable
from ethogram.core.store import Store

_BATCH = 2_000_000
"""Characters of text, and 200 for each turn, to a commit."""
_Key = tuple[str, str, int | None]
"""The id that a transcript wants, its fingerprint, and its repeat if that is given."""


def _prepared(entry: Entry, source: Source, condition: str) -> Transcript:
    turns, question = entry.turns, entry.question
    if not entry.ethogram:
        turns = with_kinds(turns, question)
        question = question or next((t.text.strip() for t in turns if t.kind == "task"), "")
    # The question gives the same id in every condition, which is what pairs them.
    asked = " ".join(question.split())
    derived = f"q{digest(asked)[:12]}" if asked else entry.id
    item = entry.item if entry.item is not None else derived
    return entry.transcript(
        id=entry.id or "",
        item=f"t{digest([t.text.split() for t in turns])[:12]}" if item is None else item,
        question=question,
        turns=turns,
        condition=condition,
        repeat=entry.repeat or 0,
        source=entry.source or source.path.name,
    )


def _fingerprint(transcript: Transcript) -> str:
    """What makes two transcripts the same one. Grades do not, since they can be redone."""
    item = transcript.item
    said = [part for turn in transcript.turns for part in (turn.speaker, turn.text)]
    parts = [transcript.condition, item.task, item.id, item.question, str(item.gold), *said]
    return digest(*map(storable, parts))


class Shelf:
    def __init__(self, store: Store, tally: Tally, regrade: bool) -> None:
        self._store, self._tally, self._regrade = store, tally, regrade
        self._restorer = Restorer(store, tally)
        self._pending: list[Transcript] = []
        self._size = 0
        self._holders: dict[_Key, list[int]] = defaultdict(list)
        """The numbers under which each is stored."""
        self._taken: dict[str, int] = {}
        self._minted: set[str] = set()
        self._renamed: dict[str, str] = {}
        self._runs: Counter[tuple[str, str, str]] = Counter()
        self._in_file: Counter[_Key] = Counter()

    def next_file(self) -> None:
        self._in_file.clear()
        self._renamed.clear()

    def add(self, entry: Entry, source: Source, condition: str) -> None:
        transcript = _prepared(entry, source, condition)
        if self._regrade or not entry.ethogram:
            transcript = grading.complete(transcript, self._regrade)
        name, number, new = self._place(transcript, entry)
        run = (condition, transcript.item.task, transcript.item.id)
        update: dict[str, object] = {"id": name}
        if entry.repeat is None:
            update["repeat"] = number if entry.id is None else self._runs[run]
        self._runs[run] += 1
        if entry.id is not None and name != entry.id:
            self._renamed[entry.id] = name
        if (fork := transcript.fork) and fork.transcript in self._renamed:
            update["fork"] = fork.model_copy(update={"transcript": self._renamed[fork.transcript]})
        transcript = transcript.model_copy(update=update)
        self._tally.add(transcript, entry, new)
        self._restorer.add(entry, transcript)
        if new or self._regrade:
            self._pending.append(transcript if new else self._regraded(transcript))
        self._size += sum(200 + len(turn.text) for turn in transcript.turns)
        if self._size > _BATCH:
            self.commit()

    def _regraded(self, transcript: Transcript) -> Transcript:
        stored = self._store.transcript(transcript.id) or transcript
        return transcript.model_copy(update={"repeat": stored.repeat, "source": stored.source})

    def _place(self, transcript: Transcript, entry: Entry) -> tuple[str, int, bool]:
        """Its id, its number among those that wanted the same id, and whether it is new."""
        item = transcript.item
        derived = "/".join(filter(None, (transcript.condition, item.task, item.id)))
        wanted = storable(f"{derived}#" if entry.id is None else entry.id)

        def numbered(number: int) -> str:
            if entry.id is None:
                return f"{wanted}{number}"
            return f"{wanted}~{number + 1}" if number else wanted

        for free in count(self._taken.get(wanted, 0)):
            if numbered(free) not in self._minted:
                if (stored := self._store.transcript(numbered(free))) is None:
                    break
                for repeat in (None, stored.repeat):
                    self._holders[wanted, _fingerprint(stored), repeat].append(free)
        key = wanted, _fingerprint(transcript), entry.repeat
        # With no id to tell them apart, equal transcripts in one file are repeats of a run.
        copy = self._in_file[key] if entry.id is None else 0
        self._in_file[key] += 1
        new = copy >= len(self._holders[key])
        if new:
            self._holders[key].append(free)
            self._minted.add(numbered(free))
        self._taken[wanted] = free + new
        number = self._holders[key][copy]
        return numbered(number), number, new

    def commit(self) -> None:
        self._store.put_transcripts(self._pending)
        self._restorer.commit()
        self._pending, self._size = [], 0
        self._minted.clear()
