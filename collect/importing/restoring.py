"""Storing what an export carries beside its transcripts: labels, conditions and the codebook."""

from ethogram.collect.importing.tally import Tally
from ethogram.core.codebook import Codebook, builtin_codebook, study_codebook
from ethogram.core.exchange import Design, Entry
from ethogram.core.records import About, Condition, Label, Labeller, Sample, Transcript
from ethogram.core.store import Store


class Restorer:
    """What the study already has stays in use: an import only adds to it."""

    def __init__(self, store: Store, tally: Tally) -> None:
        self._store, self._tally = store, tally
        self._labels: dict[Labeller, list[Label]] = {}
        self._chances: dict[str, float] = {}

    def add(self, entry: Entry, transcript: Transcript) -> None:
        if entry.study:
            self._adopt(entry.study)
        if entry.sampled:
            self._chances[transcript.id] = entry.sampled
        for reading in entry.readings:
            self._labels.setdefault(reading.labeller, []).extend(
                label.model_copy(update={"transcript": transcript.id}) for label in reading.labels
            )

    def _adopt(self, design: Design) -> None:
        store = self._store
        declared = {c.name for c in store.conditions() if c != Condition(name=c.name)}
        store.put_conditions(c for c in design.conditions if c.name not in declared)
        if design.about:
            notice = dict((store.document("about", About) or design.about).notice)
            for language, text in design.about.notice.items():
                if text not in notice.setdefault(language, text):
                    notice[language] += f" {text}"
            store.put_document("about", About(notice=notice))
        own = store.document("codebook", Codebook) or self._labels
        if design.codebook and not own and not store.labellers(builtin_codebook().version):
            store.put_document("codebook", design.codebook)

    def commit(self) -> None:
        store = self._store
        if self._chances:
            earlier = store.document("sample", Sample) or Sample(chances={})
            store.put_document("sample", Sample(chances=self._chances | earlier.chances))
        if self._labels:
            version = study_codebook(store).version
            before = store.labellers(version)
            for labeller, labels in reversed(self._labels.items()):
                store.put_labels(labeller, labels)
            for labeller in reversed(before):
                store.put_labels(labeller, [])
            in_use = store.labellers(version)
            for labeller in self._labels:
                self._tally.labellers[labeller] = labeller in in_use
        self._labels, self._chances = {}, {}
