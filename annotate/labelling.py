"""Labelling a whole study without a model."""



from ethogram.annotate.builtin import Builtin
from ethogram.core.codebook import Codebook
from ethogram.core.records import Labeller
from ethogram.core.result import Result
from ethogram.core.store import Store


def label_study(store: Store, codebook: Codebook, jobs: int = 1) -> Result:
    store.put_document("codebook", codebook)
    builtin = Builtin(codebook)
    labels = [label for transcript in store.transcripts() for label in builtin.label(transcript)]
    for kind in ("rules", "builtin"):
        labeller = Labeller(name=kind, kind=kind, version="0", codebook=codebook.version)
        store.put_labels(labeller, labels)
    return Result([f"Labelled {len(labels):,} turns."])
