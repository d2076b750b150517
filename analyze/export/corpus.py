"""The part of a study that is exported, with a count of what passes through."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ethogram.core.codebook import study_codebook
from ethogram.core.errors import InputError, suggest
from ethogram.core.labels import Settled, deciding, settle
from ethogram.core.records import Transcript, Turn
from ethogram.core.store import Labels, Store


class Filters(NamedTuple):
    """A turn passes if it matches one name of each filter that is given."""

    conditions: Sequence[str] = ()
    roles: Sequence[str] = ()
    behaviours: Sequence[str] = ()

    @property
    def picks_turns(self) -> bool:
        return bool(self.roles or self.behaviours)

    def keeps(self, turn: Turn, final: Settled | None) -> bool:
        shown = (final is not None and final.values.get(name) for name in self.behaviours)
        plays = not self.roles or turn.role in self.roles or turn.speaker in self.roles
        return plays and (not self.behaviours or any(shown))


class Selected(NamedTuple):
    transcript: Transcript
    labels: Labels
    final: dict[int, Settled]
    kept: list[int]
    """The turns that pass the filters."""

    def clauses(self, turn: int) -> dict[str, list[str]]:
        """A labelled turn's evidence in its own words, by act."""
        text, evidence = self.transcript.turns[turn].text, self.final[turn].evidence
        return {act: [text[start:end] for start, end in spans] for act, spans in evidence.items()}


@dataclass
class Counts:
    sources: Counter[str | None] = field(default_factory=Counter)
    conditions: Counter[str] = field(default_factory=Counter)
    outcomes: Counter[tuple[str, bool | None]] = field(default_factory=Counter)
    tasks: Counter[str] = field(default_factory=Counter)
    kinds: Counter[str] = field(default_factory=Counter)
    models: Counter[str] = field(default_factory=Counter)
    labellers: Counter[str] = field(default_factory=Counter)
    values: Counter[tuple[str, bool]] = field(default_factory=Counter)

    def add(self, selected: Selected) -> None:
        transcript = selected.transcript
        self.sources[transcript.source] += 1
        self.conditions[transcript.condition] += 1
        self.outcomes[transcript.condition, transcript.correct] += 1
        self.tasks[transcript.item.task] += 1
        turns = [transcript.turns[at] for at in selected.kept]
        self.kinds.update(turn.kind for turn in turns)
        self.models.update(turn.model for turn in turns if turn.model)
        for final in filter(None, map(selected.final.get, selected.kept)):
            self.labellers[final.labeller] += 1
            self.values.update(final.values.items())


def _check(what: str, names: Iterable[str], valid: Sequence[str]) -> None:
    if unknown := [name for name in names if name not in valid]:
        raise InputError(f'The study has no {what} "{unknown[0]}". {suggest(unknown[0], valid)}')


class Corpus:
    """Iterate over it once: it streams, and counts as it goes."""

    def __init__(self, store: Store, filters: Filters) -> None:
        self.store, self.codebook = store, study_codebook(store)
        columns = [self.codebook.column(name) for name in filters.behaviours]
        self.filters = filters._replace(behaviours=columns)
        self.labellers = store.labellers(self.codebook.version)
        self.counts = Counts()
        _check("condition", filters.conditions, [c.name for c in store.conditions()])
        if filters.behaviours and not deciding(self.labellers):
            raise InputError("The study has no labels to filter by. Run `ethogram annotate` first.")

    def __iter__(self) -> Iterator[Selected]:
        filters, order = self.filters, deciding(self.labellers)
        parts: set[str] = set()
        for transcript, labels in self.store.labelled(self.labellers):
            turns = transcript.turns
            if filters.roles:
                parts.update(name for turn in turns for name in (turn.part, turn.speaker))
            if filters.conditions and transcript.condition not in filters.conditions:
                continue
            final = settle(labels, order, self.codebook)
            kept = [at for at, turn in enumerate(turns) if filters.keeps(turn, final.get(at))]
            if kept or not filters.picks_turns:
                selected = Selected(transcript, labels, final, kept)
                self.counts.add(selected)
                yield selected
        # Roles are known only after one pass. Raising here still keeps the draft from being used.
        _check("role", filters.roles, sorted(parts))
