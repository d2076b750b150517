"""Labels put straight into a study, and sheets filled in as people would."""

import csv

from ethogram.core.codebook import builtin_codebook
from ethogram.core.records import Label, Labeller
from ethogram.core.store import open_store

ACTS = list(builtin_codebook().acts)


def put_labels(study, shown, name="builtin"):
    """`shown` gives the acts of each (transcript, turn)."""
    kind = name.partition(":")[0]
    labeller = Labeller(name=name, kind=kind, version="1", codebook=builtin_codebook().version)
    labels = [
        Label(transcript=transcript, turn=turn, values={act: act in acts for act in ACTS})
        for (transcript, turn), acts in shown.items()
    ]
    with open_store(study.dir, write=True) as store:
        store.put_labels(labeller, labels)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def score(result, behaviour, labeller="final", language="all"):
    scores = result.tables["scores"].set_index(["labeller", "language", "behaviour"])
    return scores.loc[labeller, language, behaviour]
