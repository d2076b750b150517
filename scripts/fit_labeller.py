"""Fits the built-in labeller's weights on data/corpus, and writes them to data/weights.json.

Run it after a change to the corpus, the lexicons or the features: python scripts/fit_labeller.py
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.metrics import cohen_kappa_score

from ethogram.annotate.builtin import LONG, WEIGHTS, Weights
from ethogram.annotate.features import clause_features, turn_features, within_scope
from ethogram.annotate.fitting import Problem
from ethogram.annotate.linear import Scores
from ethogram.annotate.rules import Rules
from ethogram.annotate.tracking import Situation, track
from ethogram.core.codebook import builtin_codebook
from ethogram.core.files import DATA
from ethogram.core.grading import complete
from ethogram.core.records import Item, Span, Transcript, Turn

ACTS = tuple(builtin_codebook().acts)
FOLDS = 4
CLAUSE_LOOSENESS, TURN_LOOSENESS = 2.0, 0.2
CUTS = np.arange(0.3, 0.71, 0.05).round(2)
Marks = NDArray[np.bool_]


class Example(NamedTuple):
    conversation: int
    situation: Situation
    acts: dict[str, list[Span]]


def read_corpus() -> list[dict[str, Any]]:
    files = sorted((DATA / "corpus").glob("*.jsonl"))
    return [json.loads(line) for path in files for line in path.read_bytes().splitlines()]


def read_examples(rows: Sequence[dict[str, Any]]) -> Iterator[Example]:
    """Reads each conversation as `import` would."""
    rules = Rules(builtin_codebook())
    for number, row in enumerate(rows):
        item = Item(id=row["id"], question=row["question"])
        turns = [Turn(**{k: v for k, v in turn.items() if k != "acts"}) for turn in row["turns"]]
        transcript = complete(Transcript(id=row["id"], item=item, condition="", turns=turns))
        for situation in track(transcript, rules):
            yield Example(number, situation, row["turns"][situation.at]["acts"])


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
    # Long turns are common in real logs, and few in the corpus.
    weights = np.array([[2.0 if len(score) >= LONG else 1.0] for score in scores])
    return Problem(rows, ACTS, np.where(shown(examples), weights, -weights))


def shown(examples: Sequence[Example]) -> Marks:
    return np.array([[act in example.acts for act in ACTS] for example in examples])


def best_cut(truth: Marks, chances: Scores) -> float:
    """The one with the best κ over all acts together."""
    return float(max(CUTS, key=lambda cut: cohen_kappa_score(truth.ravel(), chances.ravel() > cut)))


def fit(examples: Sequence[Example]) -> Weights:
    """The turn model and both thresholds learn from scores that were made out of fold."""
    sizes = [len(example.situation.speech.clauses) for example in examples]
    folds = np.array([example.conversation % FOLDS for example in examples])
    targets = np.concatenate([clause_targets(example) for example in examples])
    rows = (row for example in examples for row in clause_features(example.situation))
    clauses = Problem(rows, ACTS, targets)
    scores = clauses.cross_score(folds.repeat(sizes), CLAUSE_LOOSENESS)
    parts = zip(np.split(scores, np.cumsum(sizes)[:-1]), examples, strict=True)
    by_turn = [within_scope(part, example.situation.speech, ACTS) for part, example in parts]
    turns = turn_problem(examples, by_turn)
    chances, truth = expit(turns.cross_score(folds, TURN_LOOSENESS)), shown(examples)
    long = np.array(sizes) >= LONG
    cuts = [best_cut(truth[rows], chances[rows]) for rows in (~long, long)]
    found = chances > np.where(long, cuts[1], cuts[0])[:, None]
    kappas = [cohen_kappa_score(*columns) for columns in zip(truth.T, found.T, strict=True)]
    print(f"The models' κ out of fold, on {len(examples):,} turns: mean {np.mean(kappas):.3f}")
    print(*(f"{act} {kappa:.2f}" for act, kappa in zip(ACTS, kappas, strict=True)), sep=", ")
    return Weights(
        clauses=clauses.fit(np.full(len(targets), True), CLAUSE_LOOSENESS),
        turns=turns.fit(np.full(len(examples), True), TURN_LOOSENESS),
        threshold=cuts[0],
        long_threshold=cuts[1],
    )


if __name__ == "__main__":
    text = fit(list(read_examples(read_corpus()))).model_dump_json()
    WEIGHTS.write_text(text + "\n", "utf-8")
