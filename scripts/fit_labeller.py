"""Fits the built-in labeller's weights on data/corpus, and writes them to data/weights.json.

Run it after a change to the corpus, the lexicons or the features: python scripts/fit_labeller.py
"""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.metrics import cohen_kappa_score, f1_score, precision_recall_fscore_support

from ethogram.annotate.builtin import WEIGHTS, Weights
from ethogram.annotate.features import clause_features, shared_features, turn_features
from ethogram.annotate.fitting import Problem
from ethogram.annotate.linear import Scores
from ethogram.annotate.rules import Rules
from ethogram.annotate.tracking import Situation, track
from ethogram.core.codebook import builtin_codebook
from ethogram.core.files import DATA
from ethogram.core.grading import complete
from ethogram.core.records import Item, Span, Transcript, Turn

ACTS = tuple(builtin_codebook().acts)
FOLDS = 5
CLAUSE_LOOSENESS, TURN_LOOSENESS = 2.0, 0.3
CUTS = np.arange(0.15, 0.61, 0.05).round(2)
Marks = NDArray[np.bool_]


class Example(NamedTuple):
    conversation: int
    situation: Situation
    acts: dict[str, list[Span]]


def read_corpus() -> Iterator[Example]:
    rules = Rules(builtin_codebook())
    files = sorted((DATA / "corpus").glob("*.jsonl"))
    lines = (line for path in files for line in path.read_text("utf-8").split("\n") if line)
    for number, row in enumerate(map(json.loads, lines)):
        acts = [turn.pop("acts", {}) for turn in row["turns"]]
        item = Item(id=row["id"], question=row["question"])
        turns = [Turn(**turn) for turn in row["turns"]]
        transcript = complete(Transcript(id=row["id"], item=item, condition="", turns=turns))
        for situation in track(transcript, rules):
            yield Example(number, situation, acts[situation.at])


def clause_targets(example: Example) -> Scores:
    """A clause carries an act where it and a marked stretch share half of the shorter one.

    The clauses that carry an act are few, so they weigh more, and the more the fewer they are.
    """
    speech = example.situation.speech
    carries = np.zeros((len(speech.clauses), len(ACTS)), bool)
    for row, clause in enumerate(speech.clauses):
        start, end = speech.prose.locate(*clause.span)
        for act, spans in example.acts.items():
            carries[row, ACTS.index(act)] = any(
                2 * (min(end, b) - max(start, a)) >= min(end - start, b - a) for a, b in spans
            )
    return np.where(carries, 3 / np.sqrt(carries.sum(axis=0).clip(1)), -1)


def turn_problem(examples: Sequence[Example], scores: Sequence[Scores]) -> Problem:
    by_turn: dict[int, dict[int, Scores]] = {}
    for example, score in zip(examples, scores, strict=True):
        by_turn.setdefault(example.conversation, {})[example.situation.at] = score
    rows = (turn_features(e.situation, by_turn[e.conversation], ACTS) for e in examples)
    return Problem(rows, ACTS, np.where(shown(examples), 1.0, -1.0))


def shown(examples: Sequence[Example]) -> Marks:
    return np.array([[act in example.acts for act in ACTS] for example in examples])


def kappas(truth: Marks, found: Marks) -> list[float]:
    return [cohen_kappa_score(*columns) for columns in zip(truth.T, found.T, strict=True)]


def evidence_cuts(within: Marks, carries: Marks, chances: Scores) -> dict[str, float]:
    """By act, the cut that best finds its clauses within the turns that show it."""
    cuts = np.zeros(len(ACTS))
    for column, rows in enumerate(within.T):
        scores = [f1_score(carries[rows, column], chances[rows, column] > cut) for cut in CUTS]
        cuts[column] = CUTS[np.argmax(scores)]
    precision, recall, *_ = precision_recall_fscore_support(
        carries[within], (chances > cuts)[within], average="binary"
    )
    print(f"Clauses given as evidence: precision {precision:.2f}, recall {recall:.2f}")
    return dict(zip(ACTS, cuts.tolist(), strict=True))


def fit(examples: Sequence[Example]) -> Weights:
    """The turn model and both thresholds learn from scores that were made out of fold."""
    sizes = [len(example.situation.speech.clauses) for example in examples]
    folds = np.array([example.conversation % FOLDS for example in examples])
    targets = np.concatenate([clause_targets(example) for example in examples])
    rows = (
        {**clause, **shared_features(example.situation)}
        for example in examples
        for clause in clause_features(example.situation)
    )
    clauses = Problem(rows, ACTS, targets)
    scores = clauses.cross_score(folds.repeat(sizes), CLAUSE_LOOSENESS)
    turns = turn_problem(examples, np.split(scores, np.cumsum(sizes)[:-1]))
    chances, truth = expit(turns.cross_score(folds, TURN_LOOSENESS)), shown(examples)
    threshold = max(CUTS, key=lambda cut: np.mean(kappas(truth, chances > cut)))
    by_act = dict(zip(ACTS, kappas(truth, chances > threshold), strict=True))
    print(f"{len(examples):,} turns. κ out of fold:", *(f"{a} {k:.2f}" for a, k in by_act.items()))
    print(f"Mean κ: {np.mean([*by_act.values()]):.3f}")
    return Weights(
        clauses=clauses.fit(np.full(len(targets), True), CLAUSE_LOOSENESS),
        turns=turns.fit(np.full(len(examples), True), TURN_LOOSENESS),
        threshold=threshold,
        evidence=evidence_cuts(truth.repeat(sizes, axis=0), targets > 0, expit(scores)),
    )


if __name__ == "__main__":
    text = fit(list(read_corpus())).model_dump_json()
    WEIGHTS.write_text(text.replace('],"', '],\n"') + "\n", "utf-8")
