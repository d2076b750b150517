"""Settling one final value from several labellers' labels."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from ethogram.core.codebook import Codebook, study_codebook
from ethogram.core.records import Labeller, Span, Transcript
from ethogram.core.store import Labels, Store

_PRECEDENCE = ("judge", "trained", "builtin")


class Settled(NamedTuple):
    """The final labels of one turn."""

    labeller: str
    values: dict[str, bool]
    """By act and by behaviour. One that is left out is unknown."""
    evidence: dict[str, list[Span]]
    """By act."""


def deciding(labellers: Sequence[Labeller]) -> list[Labeller]:
    """The labellers that can give a final value, strongest first; of judges, the latest first.

    Bare rules only feed the built-in labeller, and reference labels only score the others.
    """
    able = [labeller for labeller in labellers if labeller.kind in _PRECEDENCE]
    return sorted(able, key=lambda labeller: _PRECEDENCE.index(labeller.kind))


def settle(labels: Labels, order: Sequence[Labeller], codebook: Codebook) -> dict[int, Settled]:
    """For each turn, the reading of the first labeller in `order` that answered."""
    final: dict[int, Settled] = {}
    for labeller in order:
        for turn, label in labels[labeller.name].items():
            if turn not in final and label.error is None:
                values = codebook.with_behaviours(label.values)
                final[turn] = Settled(labeller.name, values, label.evidence)
    return final


def settled(store: Store) -> Iterator[tuple[Transcript, dict[int, Settled]]]:
    """Streams each transcript with its final labels by turn. An unlabelled turn has no entry."""
    codebook = study_codebook(store)
    order = deciding(store.labellers(codebook.version))
    for transcript, labels in store.labelled(order):
        yield transcript, settle(labels, order, codebook)


def as_coded(
    values: Mapping[str, bool], codebook: Codebook, columns: Collection[str] = ()
) -> dict[str, bool]:
    """Adds each behaviour whose acts are all among these values or the coder's other `columns`.

    From only some of its acts a behaviour could be found present, but never absent.
    """
    coded = {*values, *columns}
    return {
        name: value
        for name, value in codebook.with_behaviours(values).items()
        if name in values or coded.issuperset(codebook.behaviours[name].acts)
    }


def reference(
    labels: Labels, labellers: Sequence[Labeller], codebook: Codebook
) -> dict[int, dict[str, bool]]:
    """For each turn on a sheet, the majority of its coders. Where they are split, it is unknown."""
    leads: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for coder in labellers:
        if coder.kind == "reference":
            for turn, label in labels[coder.name].items():
                values = as_coded(label.values, codebook)
                leads[turn].update({name: 1 if shown else -1 for name, shown in values.items()})
    return {
        turn: as_coded({name: lead > 0 for name, lead in votes.items() if lead}, codebook)
        for turn, votes in leads.items()
    }
