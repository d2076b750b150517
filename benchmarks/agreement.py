"""Measures every κ that docs/labellers.md publishes, through the public API.

    python benchmarks/agreement.py DATA [MORE_SETS...]

DATA holds reference/ and human-labelled/. The held-out sets beside this script are always scored.
A set is NAME.jsonl in the exchange format, with the sheet NAME.labels.csv.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from sklearn.metrics import cohen_kappa_score

from ethogram import Study

BEHAVIOURS = ["leadership", "conformity", "helpfulness", "adaptation"]
FEWEST = 10
"""A behaviour with fewer positives is left out of a set's mean."""
Said = Sequence[tuple[str, str]]


def score_set(transcripts: Path) -> Iterator[dict[str, object]]:
    with TemporaryDirectory() as folder:
        study = Study(folder)
        study.import_logs(transcripts)
        study.annotate()
        scores = study.validate(transcripts.with_suffix(".labels.csv")).tables["scores"]
    scores = scores[scores.behaviour.isin(BEHAVIOURS) & (scores.language == "all")]
    scores = scores[scores.labeller != "final"]
    for labeller, rows in scores.groupby("labeller"):
        cells = {row.behaviour: f"{row.kappa:.2f} ({row.positives})" for row in rows.itertuples()}
        mean = rows.kappa[rows.positives >= FEWEST].mean()
        yield {"set": transcripts.stem, "labeller": labeller, "mean": mean, **cells}


def label(conversations: Iterable[Said]) -> pd.DataFrame:
    """The built-in labels of conversations that are given as speakers and texts."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "logs.jsonl")
        with path.open("w", encoding="utf-8") as lines:
            for number, said in enumerate(conversations):
                turns = [{"speaker": who, "text": text, "kind": "speech"} for who, text in said]
                print(json.dumps({"id": str(number), "turns": turns}), file=lines)
        study = Study(Path(folder, "study"))
        study.import_logs(path)
        study.annotate()
        return study.turns()


def agreement(name: str, act: str, people: pd.Series, found: pd.Series) -> dict[str, object]:
    kappa = cohen_kappa_score(people.to_numpy(int), found.to_numpy(int))
    return {"set": name, "act": act, "turns": len(people), "positives": people.sum(), "κ": kappa}


def dialogid(folder: Path) -> Iterator[dict[str, object]]:
    for split in ("train", "dev"):
        rows = pd.read_csv(folder / f"{split}.csv", keep_default_na=False)
        found = label([("teacher", text)] for text in rows.text)
        yield agreement(f"DialogID {split}", "encourage", rows.label == 0, found.encourage)


def delidata(folder: Path) -> Iterator[dict[str, object]]:
    files = sorted((folder / "delidata_corpus").iterdir())
    logs = (pd.read_csv(f, sep="\t", quotechar="'", keep_default_na=False) for f in files)
    groups = [log[log.message_type == "MESSAGE"] for log in logs]
    found = label(list(zip(group.origin, group.original_text, strict=True)) for group in groups)
    target = pd.concat(groups, ignore_index=True).annotation_target
    clear = target != "Reasoning"  # That label hides any agreement in the same message.
    yield agreement("DeliData", "agree", target[clear] == "Agree", found.agree[clear])
    yield agreement("DeliData", "direct", target == "Moderation", found.direct)


def mrbench(folder: Path) -> Iterator[dict[str, object]]:
    conversations, tones = [], []
    for dialogue in json.loads((folder / "MRBench_V2.json").read_text("utf-8")):
        _, *parts = re.split(r"(Tutor|Student):", dialogue["conversation_history"])
        history = list(zip(parts[::2], map(str.strip, parts[1::2]), strict=True))
        for reply in dialogue["anno_llm_responses"].values():
            conversations.append([*history, ("Tutor", reply["response"])])
            tones.append(reply["annotation"]["Tutor_Tone"])
    found = label(conversations).drop_duplicates("transcript", keep="last")
    yield agreement("MRBench", "encourage", pd.Series(tones) == "Encouraging", found.encourage)


def show(rows: Iterable[dict[str, object]]) -> None:
    print(pd.DataFrame(rows).to_string(index=False, float_format="{:.3f}".format), end="\n\n")


def main(data: Path, *more: Path) -> None:
    folders = (data / "reference", Path(__file__).parent / "heldout", *more)
    sets = [path for folder in folders for path in sorted(folder.glob("*.jsonl"))]
    print("κ by behaviour, with the number of positives")
    show(row for path in sets for row in score_set(path))
    people = data / "human-labelled"
    show(row for read in (dialogid, delidata, mrbench) for row in read(people / read.__name__))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:])) if sys.argv[1:] else sys.exit(__doc__)
