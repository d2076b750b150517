"""How far can the findings be trusted? What failed, who labelled, and how well."""

from collections.abc import Iterator

from pandas import DataFrame, isna

from ethogram.analyze.frames.frames import Frames
from ethogram.analyze.questions.accuracy import accuracy_table
from ethogram.analyze.questions.answers import Answer, Sentence, listed, rows_of, say

_ALARMING = 0.25


def answer(frames: Frames, agreement: DataFrame) -> Answer:
    """`agreement` scores the labellers against reference labels, and is empty without any."""
    scores, coverage = accuracy_table(frames.runs, ["condition"]), _coverage(frames)
    findings = [*_outcomes(frames, scores), *_labels(frames), *_agreement(frames, agreement)]
    tables = {"coverage": coverage, "agreement": agreement}
    return Answer(tables, headline=list(_breakdowns(frames)), findings=findings)


def _breakdowns(frames: Frames) -> Iterator[Sentence]:
    """Faults so common that the findings may not mean what they say."""
    for name, cases in (("failed", frames.runs), ("unreadable", frames.pool)):
        if cases[name].mean() >= _ALARMING:
            yield say(f"trust.often_{name}", count=cases[name].sum(), n=cases[name].count())


def _coverage(frames: Frames) -> DataFrame:
    runs, turns = frames.runs, frames.turns
    by_run = runs.groupby("condition", observed=False)
    by_turn = turns.groupby("condition", observed=False)
    columns = {
        "transcripts": by_run.size(),
        "failed": by_run["failed"].sum(),
        "turns": by_turn.size(),
        "cut_off_turns": by_turn["cut_off"].sum(),
        "unlabelled": by_turn.size() - by_turn["labeller"].count(),
        "failed_judgements": by_turn["failed_judgement"].sum(),
    }
    return DataFrame(columns).reset_index().astype({"condition": str})


def _outcomes(frames: Frames, scores: DataFrame) -> Iterator[Sentence]:
    runs = frames.runs
    failed = scores["failed"].sum()
    bounded = scores[(scores["failed"] > 0) & (scores["n"] > 0)]
    bounds = listed(say("trust.bounds", row) for row in rows_of(bounded))
    key = "trust.failed" if failed else "trust.none_failed"
    yield say(key, failed=failed, n=len(runs), details=bounds)
    counts = {
        "no_answer": scores["no_answer"].sum(),
        "cut_off": scores["cut_off"].sum(),
        "cut_off_turns": frames.pool["cut_off"].sum(),
        "unreadable": frames.pool["unreadable"].sum(),
        "ungraded": scores["ungraded"].sum(),
        "regraded": runs["regraded"].sum(),
        "missing": (scores["missing_items"] > 0).sum(),
    }
    yield from (say(f"trust.{name}", n=count) for name, count in counts.items() if count)


def labeller_counts(frames: Frames) -> list[Sentence]:
    """Who gave the final labels, and to how many turns."""
    counts = frames.pool["labeller"].value_counts()
    return [
        say(
            f"labeller.{labeller.kind}",
            model=labeller.model or labeller.name,
            n=counts[labeller.name],
        )
        for labeller in frames.labellers
        if counts.get(labeller.name)
    ]


def _labels(frames: Frames) -> Iterator[Sentence]:
    if frames.labelled:
        yield say("trust.labelled", parts=labeller_counts(frames))
        if unlabelled := frames.pool["labeller"].isna().sum():
            yield say("trust.unlabelled", n=unlabelled)
    if failed := frames.pool["failed_judgement"].sum():
        yield say("trust.failed_judgements", n=failed)


def _agreement(frames: Frames, scores: DataFrame) -> Iterator[Sentence]:
    if not frames.labelled:
        return
    if scores.empty:
        yield say("trust.unmeasured")
        if (frames.pool["labeller"] == "builtin").any():
            yield say("trust.builtin")
        return
    overall = scores[scores["language"] == "all"].dropna(subset="kappa")
    main = overall[overall["behaviour"].isin(frames.codebook.behaviours)]
    for name in frames.pool["labeller"].dropna().unique():
        rows = (main if len(main) else overall).query("labeller == @name")
        parts = [
            say("trust.bare_kappa" if isna(row["kappa_low"]) else "trust.kappa", row)
            for row in rows_of(rows)
        ]
        if parts:
            yield say("trust.agreement", labeller=name, parts=parts)
