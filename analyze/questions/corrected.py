"""Rates and associations corrected for the labeller's error, where people labelled a sample."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from pandas import DataFrame

from ethogram.analyze.estimators.correction import corrected_rate, stand_ins
from ethogram.analyze.estimators.estimates import MIN_ITEMS, Rate, Reason, item_sums
from ethogram.analyze.frames.frames import Frames
from ethogram.analyze.questions.answers import Answer, contrast, left_out, rows_of, say
from ethogram.analyze.questions.associations import Units, association_table, run_units
from ethogram.analyze.questions.tallies import groups, rates, table

POOLED = "(pooled)"
_BESIDE = {"low": "uncorrected_low", "high": "uncorrected_high"}


def answer(frames: Frames) -> Answer:
    if frames.reference.empty or not frames.labelled:
        return left_out("no_reference")
    turns = frames.turns.assign(chance=frames.runs["chance"].to_numpy()[frames.turns["run"]])
    drawn = turns.loc[frames.reference.index].dropna(subset="chance")
    if drawn.empty:
        return left_out("no_sample")
    known = frames.reference.loc[drawn.index].notna()
    names = [n for n in known.columns if drawn["item"][known[n]].nunique() >= MIN_ITEMS]
    if not names:
        return left_out("small_sample")
    reference = frames.reference[names].reindex(turns.index)
    shares = _rates(frames, turns, reference)
    slopes = _associations(frames, reference)
    main = [name for name in names if name in frames.codebook.behaviours] or names
    pooled = shares[(shares["condition"] == POOLED) & shares["behaviour"].isin(main)]
    findings = [say("corrected.rate", row) for row in rows_of(pooled.dropna(subset="rate"))]
    for name in main:
        rows = rows_of(slopes[slopes["behaviour"] == name].dropna(subset="difference"))
        parts = [say("corrected.part", row, contrast=contrast(row)) for row in rows]
        findings += [say("corrected.association", behaviour=name, details=parts)] if parts else []
    return Answer({"rates_corrected": shares, "associations_corrected": slopes}, findings=findings)


def _corrected(labels: DataFrame, reference: DataFrame, chances: "pd.Series[float]") -> DataFrame:
    columns = {
        name: stand_ins(labels[name].to_numpy(float), cells.to_numpy(float), chances.to_numpy())
        for name, cells in reference.items()
    }
    return DataFrame(columns, labels.index)


def _rates(frames: Frames, turns: DataFrame, reference: DataFrame) -> DataFrame:
    labels = frames.shown[reference.columns]
    values = _corrected(labels, reference, turns["chance"])
    checked = reference.notna() & labels.notna() & turns[["chance"]].notna().to_numpy()
    scopes = [turns[~turns["shared"]].assign(condition=POOLED), turns]

    def estimates(scope: DataFrame) -> Iterator[tuple[object, ...]]:
        for _, group in groups(scope, ["condition"]):
            for name in values:
                cells = values[name][group.index].dropna()
                items = group["item"][cells.index].to_numpy()
                seen = checked[name][cells.index].to_numpy(float)
                hits, cases, sampled = item_sums(items, cells.to_numpy(), np.ones(len(cells)), seen)
                enough = np.count_nonzero(sampled) >= MIN_ITEMS
                rate = (
                    corrected_rate(hits, cases, sampled)
                    if enough
                    else Rate(note=Reason.FEW_CHECKED)
                )
                yield int(seen.sum()), *rate

    parts = [
        rates(scope, labels, ["condition"], "behaviour")
        .drop(columns=["unknown", "note"])
        .rename(columns={"rate": "uncorrected", **_BESIDE})
        .join(table(estimates(scope), ["checked", *Rate._fields]))
        for scope in scopes
    ]
    return pd.concat(parts, ignore_index=True)


def _associations(frames: Frames, reference: DataFrame) -> DataFrame:
    plain, truth = run_units(frames, frames.shown[reference.columns]), run_units(frames, reference)
    # A transcript counts as checked only if all of its turns were: else finding the behaviour
    # would make it likelier to count than not finding it.
    filled = reference.notna().groupby(frames.turns["run"]).all()
    filled = filled.reindex(plain.outcomes.index, fill_value=False)
    chances = frames.runs["chance"][plain.outcomes.index]
    shown, early = (
        _corrected(labels, true.where(filled), chances)
        for labels, true in ((plain.shown, truth.shown), (plain.early, truth.early))
    )
    items = plain.outcomes["item"][chances.notna()]
    enough = [name for name in filled if items[filled[name]].nunique() >= MIN_ITEMS]
    found = association_table(frames, Units(plain.outcomes, shown[enough], early[enough]))
    beside = association_table(frames, plain)[["behaviour", "estimator", "difference", *_BESIDE]]
    return found.loc[:, :"note"].merge(
        beside.rename(columns={"difference": "uncorrected", **_BESIDE})
    )
