"""How the trained labeller does on items that it was not fitted on."""

from collections.abc import Sequence
from math import nan
from typing import NamedTuple

from pandas import DataFrame
from sklearn.metrics import cohen_kappa_score, precision_recall_fscore_support

from ethogram.core.codebook import Codebook
from ethogram.core.records import Label

_COLUMNS = ["behaviour", "n", "positives", "precision", "recall", "f1", "kappa", "builtin_kappa"]


class Trial(NamedTuple):
    """One turn's known values, with what the two labellers made of it."""

    known: dict[str, bool]
    builtin: Label
    trained: Label


def score_table(trials: Sequence[Trial], outputs: Sequence[str], codebook: Codebook) -> DataFrame:
    """A row for each fitted act, and each behaviour that training bears on."""
    fitted = set(outputs)
    fitted |= {name for name, b in codebook.behaviours.items() if fitted.intersection(b.acts)}
    known = [trial.known for trial in trials]
    trained = [codebook.with_behaviours(trial.trained.values) for trial in trials]
    builtin = [codebook.with_behaviours(trial.builtin.values) for trial in trials]
    rows = [
        (name, *_scores(name, known, trained), _scores(name, known, builtin)[-1])
        for name in codebook.columns
        if name in fitted
    ]
    return DataFrame(rows, columns=_COLUMNS).dropna(subset="kappa").reset_index(drop=True)


def score_notes(table: DataFrame) -> list[str]:
    text = table.to_string(index=False, float_format="{:.2f}".format, na_rep="")
    return ["Agreement with those labels, cross-validated by item:", text]


def _scores(
    name: str, known: Sequence[dict[str, bool]], found: Sequence[dict[str, bool]]
) -> tuple[int, int, float, float, float, float]:
    pairs = [
        (k[name], f[name]) for k, f in zip(known, found, strict=True) if name in k and name in f
    ]
    truth, guess = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    if len(set(truth)) < 2:
        return len(truth), sum(truth), nan, nan, nan, nan
    precision, recall, f1, _ = precision_recall_fscore_support(
        truth, guess, average="binary", zero_division=nan
    )
    return len(truth), sum(truth), precision, recall, f1, cohen_kappa_score(truth, guess)
