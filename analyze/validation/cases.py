"""The turns that have reference labels, each with what every coder and labeller made of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ethogram.core.codebook import Codebook, study_codebook
from ethogram.core.labels import as_coded, deciding, reference, settle
from ethogram.core.language import language_of
from ethogram.core.records import Labeller, Sample, Transcript, Turn
from ethogram.core.store import Labels, Store

FINAL = "final"
Values = dict[str, bool]
"""By act and by behaviour. One that is left out is unknown."""


class Case(NamedTuple):
    transcript: str
    number: int
    turn: Turn
    item: tuple[str, str]
    language: str
    reference: Values
    readings: dict[str, Values]
    """By the name of a labeller or coder, and under `FINAL` the settled value."""
    weight: float = 1.0


class Cases(NamedTuple):
    codebook: Codebook
    labellers: list[str]
    coders: list[str]
    turns: list[Case]
    weighted: bool = False


def gather(store: Store) -> Cases:
    codebook = study_codebook(store)
    everyone = store.labellers(codebook.version)
    coders = {one.name for one in everyone if one.kind == "reference"}
    order = deciding(everyone)
    rules = [one.name for one in everyone if one.kind == "rules"]
    labellers = [*rules, *(one.name for one in reversed(order)), FINAL] if order else []
    once: dict[tuple[str, int], Case] = {}
    active: set[str] = set()
    for transcript, labels in store.labelled(everyone) if coders else ():
        active.update(coder for coder in coders if labels[coder])
        for case in _cases(transcript, labels, everyone, codebook):
            fork = transcript.fork if case.number < transcript.shared_turns else None
            once.setdefault((fork.transcript if fork else transcript.id, case.number), case)
    cases = Cases(codebook, labellers, sorted(active), list(once.values()))
    return _weighted(cases, store.document("sample", Sample))


def _cases(
    transcript: Transcript, labels: Labels, everyone: Sequence[Labeller], codebook: Codebook
) -> Iterator[Case]:
    agreed = reference(labels, everyone, codebook)
    final = settle(labels, deciding(everyone), codebook) if agreed else {}
    no_act = dict.fromkeys(codebook.columns, False)
    machines = [FINAL, *(one.name for one in everyone if one.kind != "reference")]
    for index, values in sorted(agreed.items()):
        turn = transcript.turns[index]
        readings = {
            name: as_coded(by_turn[index].values, codebook)
            for name, by_turn in labels.items()
            if index in by_turn
        }
        if not turn.counts:
            readings |= dict.fromkeys(machines, no_act)
        elif index in final:
            readings[FINAL] = final[index].values
        item = transcript.item.task, transcript.item.id
        yield Case(transcript.id, index, turn, item, language_of(turn.text), values, readings)


def _weighted(cases: Cases, sample: Sample | None) -> Cases:
    """Weights hold only where the draw alone chose what was labelled."""
    chances = sample.chances if sample else {}
    found = {chances.get(case.transcript) for case in cases.turns}
    if None in found or len(found) < 2:
        return cases
    turns = [case._replace(weight=1 / chances[case.transcript]) for case in cases.turns]
    return cases._replace(turns=turns, weighted=True)
