"""Does each condition beat its baseline, overall and by task, and at what cost?"""

from collections.abc import Iterator, Sequence

import pandas as pd
from pandas import DataFrame

from ethogram.analyze.estimators.estimates import item_sums
from ethogram.analyze.estimators.proportions import accuracy
from ethogram.analyze.frames.frames import Frames
from ethogram.analyze.questions.answers import (
    Answer,
    Row,
    Sentence,
    blocked,
    clear,
    contrast,
    direction,
    left_out,
    listed,
    rows_of,
    say,
    share,
)
from ethogram.analyze.questions.tallies import compare_accuracy, groups, holm, plain, table

_COLUMNS = "n correct failed no_answer accuracy low high note cut_off ties ungraded items"
_HEADLINES = 3


def answer(frames: Frames) -> Answer:
    scores = accuracy_table(frames.runs, ["condition"])
    compared = compare_accuracy(frames.graded, frames.pairs)
    staged = compared["condition"].isin(frames.staged)
    compared = holm(compared, staged.map({False: "accuracy", True: "accuracy, edited or scripted"}))
    if frames.graded.empty:
        reason = "all_failed" if frames.runs["failed"].all() else "no_gold"
        return blocked(reason, accuracy=scores, comparisons=compared)
    found = Answer({"accuracy": scores, "comparisons": compared})
    levels = [_level(plain(frames, scores.dropna(subset="accuracy"))), *ties(frames)]
    if compared.empty:
        found += Answer(headline=levels[:1], findings=levels[1:])
        found += (
            left_out("one_condition") if len(frames.conditions) == 1 else blocked("no_baseline")
        )
    else:
        found += (
            _comparisons(plain(frames, compared)) + Answer(findings=levels) + _answerable(frames)
        )
    return found + _by_task(frames) + Answer(alerts=list(_doubts(frames)))


def _doubts(frames: Frames) -> Iterator[Sentence]:
    """Signs that two studies were put in one folder."""
    if clashes := (frames.runs.groupby("item")["gold"].nunique() > 1).sum():
        yield say("gap.clashing_items", n=clashes)
    controls = {condition.control for condition in frames.conditions}
    idle = [
        c.name for c in frames.conditions if not (c.baseline or c.against or c.name in controls)
    ]
    if idle and frames.pairs and sum(c.baseline for c in frames.conditions) > 1:
        yield say("gap.several_baselines", names=idle)


def accuracy_table(runs: DataFrame, by: Sequence[str]) -> DataFrame:
    found = table(
        ((*key, *_score(group)) for key, group in groups(runs, by)), [*by, *_COLUMNS.split()]
    )
    tried = (found["n"] + found["failed"]).where(found["n"] > 0)
    return found.assign(
        missing_items=runs["item"].nunique() - found["items"],
        failed_as_wrong=found["correct"] / tried,
        failed_as_right=(found["correct"] + found["failed"]) / tried,
    )


def _score(runs: DataFrame) -> tuple[object, ...]:
    graded = runs["correct"].notna()
    right = runs["correct"][graded].to_numpy()
    hits, cases = item_sums(runs["item"][graded].to_numpy(), right, right * 0 + 1)
    failed = int(runs["failed"].sum())
    return (
        len(right),
        int(right.sum()),
        failed,
        int(runs["no_answer"].sum()),
        *accuracy(hits, cases),
        int(runs["cut_off"].sum()),
        int(runs["tie"].sum()),
        len(runs) - len(right) - failed,
        runs["item"].nunique(),
    )


def _level(scores: DataFrame) -> Sentence:
    ranked = rows_of(scores.assign(count=scores["correct"], rate=scores["accuracy"]))
    best, worst = (pick(ranked, key=lambda row: row["rate"]) for pick in (max, min))
    if len(ranked) == 1:
        return say("accuracy.level", best, share=share(best))
    if best is worst:
        return say("accuracy.same", best, share=share(best))
    return say("accuracy.range", best, share=share(best), last=worst["condition"], low=share(worst))


def ties(frames: Frames) -> Iterator[Sentence]:
    """How many answers came from a rule for ties, and which rule."""
    tied = frames.runs.index[frames.runs["tie"]]
    debated = int(tied.isin(frames.debates["run"]).sum())
    counts = {"tied_votes": len(tied) - debated, "tied_rulings": debated}
    yield from (say(f"accuracy.{kind}", n=count) for kind, count in counts.items() if count)


def _compared(row: Row) -> Sentence:
    return say("accuracy.compared", row, contrast=contrast(row))


def _comparisons(compared: DataFrame) -> Answer:
    rows = rows_of(compared)
    found = Answer(headline=[_compared(row) for row in rows])
    if len(rows) > _HEADLINES:
        ways = [direction(row) for row in rows]
        higher, lower = ways.count("higher"), ways.count("lower")
        count = say(
            "accuracy.count",
            n=len(rows),
            higher=higher,
            lower=lower,
            unclear=len(rows) - higher - lower,
        )
        ranked = pd.concat([clear(compared), compared.sort_values("p", kind="stable")])
        first, *rest = map(_compared, rows_of(ranked[~ranked.index.duplicated()]))
        found = Answer(headline=[count, first], findings=listed(rest))
    unclear = compared[[direction(row) == "unclear" for row in rows]]["smallest_gain"]
    if unclear.notna().any():
        found.findings.append(say("accuracy.power", gain=unclear.median()))
    elif len(unclear):
        found.findings.append(say("accuracy.no_power"))
    return found


def _answerable(frames: Frames) -> Answer:
    """A gain can come from refusing questions that have no answer, which is another skill."""
    graded = frames.graded
    trick = graded["unanswerable"]
    if trick.all() or not trick.any():
        return Answer()
    compared = holm(compare_accuracy(graded[~trick], frames.pairs), "accuracy, answerable items")
    items = graded["item"][trick].nunique()
    finding = say("accuracy.answerable", items=items, clear=len(clear(compared)), n=len(compared))
    return Answer({"comparisons_answerable": compared}, findings=[finding])


def _by_task(frames: Frames) -> Answer:
    if frames.graded["task"].nunique() < 2:
        return Answer()
    scores = [
        accuracy_table(runs, ["task", "condition"]) for _, runs in groups(frames.runs, ["task"])
    ]
    parts = {
        task: compare_accuracy(runs, frames.pairs)
        for (task,), runs in groups(frames.graded, ["task"])
    }
    joined = pd.concat(parts, names=["task"]).reset_index(level=0).reset_index(drop=True)
    compared = holm(joined, "accuracy by task")
    found = Answer(
        {"accuracy_by_task": pd.concat(scores, ignore_index=True), "comparisons_by_task": compared}
    )
    if len(compared):
        said = (
            say("accuracy.task", row, contrast=contrast(row))
            for row in rows_of(clear(plain(frames, compared)))
        )
        found.findings = listed(said) or [say("accuracy.no_task")]
    return found
