"""What does an act cause? Each intervention against its control, paired by item."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from pandas import DataFrame

from ethogram.analyze.estimators.estimates import Difference
from ethogram.analyze.estimators.slopes import adjusted_slope, raw_slope
from ethogram.analyze.frames.frames import Frames
from ethogram.analyze.questions.answers import (
    Answer,
    Row,
    Sentence,
    clear,
    contrast,
    left_out,
    listed,
    rows_of,
    say,
)
from ethogram.analyze.questions.tallies import compare_accuracy, compare_rates, holm, table
from ethogram.core.records import Condition

_ESTIMATE = ["difference", "low", "high"]
_CONTEXT = (
    "muted touched untouched removed_answer control_removed_answer "
    "observed observed_low observed_high observed_adjusted adjusted_low adjusted_high"
)


def answer(frames: Frames) -> Answer:
    treated = [condition for condition in frames.conditions if condition.control]
    pairs = [(condition.name, str(condition.control)) for condition in treated]
    graded = frames.graded
    touched = compare_accuracy(graded[graded["touched"]], pairs)[["pairs", *_ESTIMATE]]
    found = (
        holm(compare_accuracy(graded, pairs), "effects")
        .rename(columns={"baseline": "control"})
        .join(table((_context(frames, condition) for condition in treated), _CONTEXT.split()))
        .join(touched.add_prefix("touched_"))
    )
    if found.empty:
        return left_out("no_interventions", effects=found)
    rows = rows_of(found.sort_values("p", kind="stable"))
    said = [say("effect.accuracy", row, contrast=contrast(row)) for row in rows]
    details = [say("effect.touched", row, details=list(_details(row))) for row in rows]
    answer = Answer({"effects": found}, said[:2], listed(said[2:]) + listed(details))
    if frames.labelled:
        later = compare_rates(frames, frames.pool, pairs).rename(columns={"baseline": "control"})
        later = holm(later, "later " + later["behaviour"].map(frames.family))
        main = later[later["family"] == "later behaviours"]
        moved = [say("effect.later", row, contrast=contrast(row)) for row in rows_of(clear(main))]
        alike = [say("effect.alike")] if main["p"].notna().any() else []
        answer += Answer({"behaviour_effects": later}, findings=listed(moved) or alike)
    return answer


def _context(frames: Frames, condition: Condition) -> tuple[object, ...]:
    runs = frames.runs[~frames.runs["failed"]]
    ours, control = (
        runs[runs["condition"] == name] for name in (condition.name, condition.control)
    )
    touched = int(ours["touched"].sum())
    raw, adjusted = _observed(frames, ours) if condition.mute else (Difference(), Difference())
    return (
        ", ".join(condition.mute),
        touched,
        len(ours) - touched,
        int(ours["removed_answer"].sum()),
        int(control["removed_answer"].sum()),
        *raw[:3],
        *adjusted[:3],
    )


def _observed(frames: Frames, forks: DataFrame) -> tuple[Difference, Difference]:
    """What merely watching the origin suggests: success without the act, less success with it.

    That is the sign of an effect of muting, so that the two can stand side by side.
    """
    origins = frames.graded.set_index("id")["correct"]
    success = forks["origin"].astype(object).map(origins).to_numpy(float)
    known = pd.notna(success)
    absent, items = (~forks["touched"]).to_numpy(float)[known], forks["item"].to_numpy()[known]
    return (
        raw_slope(success[known], absent, items),
        adjusted_slope(success[known], absent, items, np.zeros_like(items)),
    )


def _details(row: Row) -> Iterator[Sentence]:
    if row["muted"] and row["touched"]:
        yield say("effect.removed", row)
    if row["untouched"] and pd.notna(row["touched_low"]):
        yield say("effect.among_touched", row)
    if pd.notna(row["observed_low"]):
        yield say("effect.observed", row)
