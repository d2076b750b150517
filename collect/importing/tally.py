"""What an import read, and what it skipped and why."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from ethogram.collect.importing.source import Source
from ethogram.core.exchange import Entry
from ethogram.core.nouns import counted
from ethogram.core.records import Labeller, Transcript, TurnKind
from ethogram.core.result import Result

_LISTED = 12
_FAULTS_A_FILE = 20


def _listed(names: Iterable[str]) -> str:
    every = [name if len(name) < 200 else f"{name[:200]}…" for name in names]
    more = f" and {len(every) - _LISTED:,} more" if len(every) > _LISTED else ""
    return ", ".join(every[:_LISTED]) + more


def _ranked(counts: Counter[str]) -> str:
    return _listed(f"{name} ({n:,})" for name, n in counts.most_common())


def faults(sources: Sequence[Source]) -> list[str]:
    lines = []
    for source in sources:
        lines += source.faults[:_FAULTS_A_FILE]
        if (more := len(source.faults) - _FAULTS_A_FILE) > 0:
            lines.append(f"{source.path}: {more:,} more of its parts could not be read.")
    return lines


@dataclass
class Tally:
    conditions: Counter[str] = field(default_factory=Counter)
    kinds: Counter[str] = field(default_factory=Counter)
    speakers: Counter[str] = field(default_factory=Counter)
    grades: Counter[bool | None] = field(default_factory=Counter)
    labellers: dict[Labeller, bool] = field(default_factory=dict)
    """Whether each one whose labels came along is in use."""
    renamed: list[str] = field(default_factory=list)
    copied: set[str] = field(default_factory=set)
    """The conditions whose files have now gone into another one too."""
    known: int = 0
    repeats: int = 0
    regraded: int = 0

    def add(self, transcript: Transcript, entry: Entry, new: bool) -> None:
        self.regraded += entry.correct is not None and entry.correct != transcript.correct
        if not new:
            self.known += 1
            return
        self.conditions[transcript.condition] += 1
        self.kinds.update(turn.kind for turn in transcript.turns)
        self.speakers.update(turn.speaker for turn in transcript.turns if turn.kind == "speech")
        self.grades[transcript.correct] += 1
        self.repeats += entry.repeat is None and transcript.repeat > 0
        if entry.id not in (None, transcript.id):
            self.renamed.append(f'"{entry.id}" as "{transcript.id}"')

    def result(self, sources: Sequence[Source], others: Sequence[Path]) -> Result:
        kinds = ", ".join(f"{self.kinds[kind]:,} {kind}" for kind in get_args(TurnKind))
        right, wrong, unknown = (self.grades[grade] for grade in (True, False, None))
        used = [labeller.name for labeller, in_use in self.labellers.items() if in_use]
        unused = [labeller.name for labeller, in_use in self.labellers.items() if not in_use]
        new, files = counted(self.conditions.total(), "transcript"), counted(len(sources), "file")
        skipped = dict.fromkeys(path.name for path in others)
        lines = {
            f"Imported {new} from {files}.": 1,
            f"Turns: {kinds}.": self.kinds,
            f"Speakers: {_ranked(self.speakers)}.": self.speakers,
            f"Conditions: {_ranked(self.conditions)}.": self.conditions,
            f"Outcomes: {right:,} correct, {wrong:,} wrong, {unknown:,} unknown.": self.grades,
            f"Regrading overturned the given grade of {self.regraded:,}.": self.regraded,
            f"Labels came along from: {_listed(used)}.": used,
            f"The labels of {_listed(unused)} are stored but not used, since this study has "
            "another codebook or another version of that labeller.": unused,
            f"Counted as repeats: {counted(self.repeats, 'transcript')} of an item that the "
            "condition already has. "
            "If they are other conditions, import them into a new study with --condition.": (
                self.repeats
            ),
            f"{len(self.renamed):,} had the id of a different transcript, so both are kept: "
            f"{_listed(self.renamed)}.": self.renamed,
            f"These files are also in {_listed(sorted(self.copied))}, and now count twice. To "
            "rename a condition, import into a new folder with --condition.": self.copied,
            f"Skipped {counted(self.known, 'transcript')} that the study already has.": self.known,
            f"Skipped, as not logs: {_listed(skipped)}.": others,
        }
        notes = [note for source in sources for note in source.notes]
        notes += [line for line, wanted in lines.items() if wanted]
        return Result(notes, [f"Skipped: {fault}" for fault in faults(sources)])
