"""Labelling a whole study without a language model."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from ethogram.annotate.builtin import Builtin
from ethogram.annotate.trained import Trained, correct
from ethogram.annotate.workers import Workers, open_workers
from ethogram.core.codebook import Codebook, study_codebook
from ethogram.core.errors import EthogramError
from ethogram.core.nouns import counted
from ethogram.core.progress import progress
from ethogram.core.records import Label, Labeller, Transcript
from ethogram.core.result import Result
from ethogram.core.store import Labels, Store

BATCH = 500
"""About how many turns are labelled and committed together."""

Wanted = tuple[Transcript, dict[int, list[str]]]
"""A transcript, and by turn the names of the labellers that have yet to label it."""


def label_study(
    store: Store, codebook: Codebook, jobs: int = 1, scheduler: str | None = None
) -> Result:
    """Gives each turn the labels that it lacks, and makes the codebook the study's."""
    with open_workers(jobs, scheduler) as workers:
        return _label(store, codebook, workers)


def _label(store: Store, codebook: Codebook, workers: Workers) -> Result:
    builtin = builtin_for(codebook.model_dump_json())
    trained, notes = _usable_model(store, codebook, builtin)
    book = codebook.version
    labellers = [
        Labeller(name="rules", kind="rules", version=builtin.rules.version, codebook=book),
        Labeller(name="builtin", kind="builtin", version=builtin.version, codebook=book),
        *([trained.labeller] if trained else []),
    ]
    notes += _codebook_notes(store, codebook, builtin, trained)
    store.put_document("codebook", codebook)
    for labeller in labellers:
        store.put_labels(labeller, [])  # A version that was used before comes back into use.
    done, own = 0, Counter({name: 0 for name, act in codebook.acts.items() if act.cues})
    with progress("Labelling", len(store)) as advance:
        batches = _batches(store, labellers, advance)
        for labels in workers.map(label_batch, batches, codebook, trained, builtin.version):
            for labeller in labellers:
                store.put_labels(labeller, labels[labeller.name])
            done += max(map(len, labels.values()))
            own.update(act for label in labels["builtin"] for act in own.keys() & label.evidence)
    summary = f"Labelled {counted(done, 'turn')}." if done else "No turn was left to label."
    if done and own:
        found = ", ".join(f"{act} in {count:,}" for act, count in own.items())
        summary += f" Of the acts with your cues, it found {found}."
    return Result([summary, *notes])


def label_batch(
    batch: Sequence[Wanted], codebook: Codebook, trained: Trained | None, version: str
) -> dict[str, list[Label]]:
    """Labels by the labeller's name. It reads no store, so that it can run in any process."""
    builtin = builtin_for(codebook.model_dump_json())
    if builtin.version != version:
        raise EthogramError(
            f"A worker has the built-in labeller {builtin.version}, and this machine {version}. "
            "Install the same ethogram on both, restart the workers, and run the command again."
        )
    labels: dict[str, list[Label]] = {"rules": [], "builtin": [], "trained": []}
    for transcript, missing in batch:
        readings = builtin.read(transcript)
        for at, names in missing.items():
            reading = readings.get(at)
            label = builtin.label_turn(transcript.id, at, reading)
            if "rules" in names:
                labels["rules"].append(builtin.rule_label(transcript.id, at, reading))
            if "builtin" in names:
                labels["builtin"].append(label)
            if trained and "trained" in names:
                labels["trained"].append(correct(label, reading, trained.model, builtin, codebook))
    return labels


@lru_cache(maxsize=2)
def builtin_for(codebook: str) -> Builtin:
    """The labeller for a codebook's JSON, which a process builds once for all its batches."""
    return Builtin(Codebook.model_validate_json(codebook))


def _batches(
    store: Store, labellers: Sequence[Labeller], advance: Callable[[int], None]
) -> Iterator[list[Wanted]]:
    batch: list[Wanted] = []
    size = 0
    for transcript, labels in store.labelled(labellers):
        if missing := _missing(transcript, labels):
            batch.append((transcript, missing))
            size += len(transcript.turns)
        if size >= BATCH:
            yield batch
            batch, size = [], 0
        advance(1)
    if batch:
        yield batch


def _missing(transcript: Transcript, labels: Labels) -> dict[int, list[str]]:
    spoken = (at for at, turn in enumerate(transcript.turns) if turn.counts)
    lacking = {at: [name for name, given in labels.items() if at not in given] for at in spoken}
    return {at: names for at, names in lacking.items() if names}


def _usable_model(
    store: Store, codebook: Codebook, builtin: Builtin
) -> tuple[Trained | None, list[str]]:
    trained = store.document("trained", Trained)
    now = codebook.version, builtin.version
    if trained and (trained.labeller.codebook, trained.builtin) != now:
        return None, [
            "The trained labeller was fitted with another codebook, or other cues or weights, so "
            "it labels nothing new. Run `ethogram train` again."
        ]
    return trained, []


def _codebook_notes(
    store: Store, codebook: Codebook, builtin: Builtin, trained: Trained | None
) -> list[str]:
    notes = []
    before = study_codebook(store).version
    if before != codebook.version and store.labellers(before):
        notes.append(
            f"The codebook changed from {before} to {codebook.version}. Labels made with the old "
            "one, also by judges and people, are kept but not used."
        )
    used = store.labellers(codebook.version)
    recued = any(one.name == "rules" and one.version != builtin.rules.version for one in used)
    if recued and any(one.kind == "reference" for one in used):
        notes.append(
            "The cues changed after reference labels were kept. If those guided the change, scores "
            "against them are now too high: publish those of a fresh sheet."
        )
    known = {*builtin.rules.acts, *(trained.model.outputs if trained else ())}
    if unknown := [act for act in codebook.acts if act not in known]:
        notes.append(
            f"Without cues, only a judge or `ethogram train` can label {', '.join(unknown)}."
        )
    return notes
