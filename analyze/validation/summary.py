"""The short account of a validation that is printed."""

import numpy as np
from pandas import DataFrame, concat

from ethogram.analyze.validation.cases import FINAL, Cases
from ethogram.core.nouns import counted

MIN_POSITIVES = 10
_EMPTY = "–"


def mean_kappas(scores: DataFrame, cases: Cases) -> DataFrame:
    """For each labeller and language, the mean κ over the behaviours with enough positives."""
    enough = scores.behaviour.isin(list(cases.codebook.behaviours))
    enough &= scores.positives >= MIN_POSITIVES
    groups = scores.assign(kappa=scores.kappa.where(enough)).groupby(
        ["labeller", "language"], sort=False, as_index=False
    )
    return groups.agg(n=("n", "max"), behaviours=("kappa", "count"), mean_kappa=("kappa", "mean"))


def describe(tables: dict[str, DataFrame], cases: Cases) -> list[str]:
    transcripts = len({case.transcript for case in cases.turns})
    notes = [
        f"The reference has {counted(len(cases.turns), 'turn')} of "
        f"{counted(transcripts, 'transcript')}, from {counted(len(cases.coders), 'coder')}."
    ]
    if cases.labellers:
        notes += [_table(tables["scores"], tables["means"], cases), *_cautions(tables["scores"])]
    if unspoken := sum(not case.turn.counts for case in cases.turns):
        notes.append(f"{unspoken:,} of the turns are not speech: no labeller finds an act there.")
    if cases.weighted:
        notes.append(
            "Rare acts were oversampled, so each turn is weighted by 1 / its chance of being drawn."
        )
    pooled = tables["agreement"].query("language == 'all' and n > 0")
    for (first, second), pair in pooled.groupby(["coder", "other_coder"]):
        notes.append(
            f"{first} and {second} share {counted(pair.n.max(), 'turn')}, with a median κ of "
            f"{_figure(pair.kappa.dropna().median())} over acts and behaviours."
        )
    return notes


def _table(scores: DataFrame, means: DataFrame, cases: Cases) -> str:
    pooled = scores[scores.language == "all"]
    kappas = pooled.pivot(index="behaviour", columns="labeller", values="kappa")
    final = pooled[pooled.labeller == FINAL].set_index("behaviour")
    details = final[["kappa_low", "kappa_high", "precision", "recall", "f1"]]
    figures = kappas[cases.labellers].join(details).map(_figure)
    order = [
        name for name in [*cases.codebook.behaviours, *cases.codebook.acts] if name in final.index
    ]
    by_language = means.pivot(index="language", columns="labeller", values="mean_kappa")
    # With one language, "all" says everything.
    by_language = by_language.iloc[: 1 if len(by_language) == 2 else None].map(_figure)
    rows = [
        final[["positives"]].astype(str).join(figures).loc[order],
        by_language.rename(index="mean κ, {}".format),
    ]
    enough = final.index[final.positives >= MIN_POSITIVES]
    averaged = [name for name in cases.codebook.behaviours if name in enough]
    table = concat(rows).fillna("").rename(columns={"kappa_low": "low", "kappa_high": "high"})
    return (
        f"Each labeller's κ; then the 95% interval, precision, recall and F1 of {FINAL}:\n"
        f"{table.to_string(index_names=False)}\n"
        f"The mean is over the behaviours with at least {MIN_POSITIVES} positives: "
        f"{', '.join(averaged) or 'there are none'}."
    )


def _cautions(scores: DataFrame) -> list[str]:
    unlabelled = scores.groupby("labeller", sort=False).unlabelled.max()
    notes = [
        f"{name} has no label for {count:,} of these turns, and is scored on the rest."
        for name, count in unlabelled[unlabelled > 0].items()
    ]
    final = scores[(scores.labeller == FINAL) & (scores.language == "all")]
    if unmarked := final.behaviour[(final.positives == 0) & (final.precision == 0)].tolist():
        notes.append(
            f"The labeller finds {', '.join(unmarked)}, which the reference never marks. Delete "
            "any column that was not coded and give the sheet again, or it counts as no."
        )
    return notes


def _figure(value: float) -> str:
    return _EMPTY if np.isnan(value) else f"{value:z.2f}"
