"""How good are the verdicts on answers, what follows a rejection, and what do retries gain?"""

import pandas as pd
from pandas import DataFrame

from ethogram.analyze.frames.frames import Frames
from ethogram.analyze.questions.answers import (
    MOST_LISTED,
    Answer,
    Sentence,
    contrast,
    left_out,
    listed,
    rows_of,
    say,
    share,
)
from ethogram.analyze.questions.tallies import compare_accuracy, groups, holm, shares


def answer(frames: Frames) -> Answer:
    if frames.reviews.empty:
        return left_out("no_reviews")
    reviews, moves = frames.reviews, frames.moves[frames.moves["rejected"]]
    retries = _retries(frames)
    findings = [
        *_sources(frames.observed(reviews)),
        *_pooled(_verdicts(frames.observed(reviews), [])),
        *_pooled(_responses(frames.observed(moves), [])),
        *listed(say("review.retries", row, contrast=contrast(row)) for row in rows_of(retries)),
    ]
    tables = {
        "reviews": _verdicts(reviews, ["condition"]),
        "after_rejection": _responses(moves, ["condition"]),
        "retries": retries,
    }
    return Answer(tables, findings=findings)


def _sources(reviews: DataFrame) -> list[Sentence]:
    """A log does not say which turns are reviews, and they may not be the verifier's."""
    counts = reviews["volunteer"].value_counts()
    parts = [say("review.source", role=role, n=n) for role, n in counts.items() if n]
    return [say("review.sources", parts=parts[:MOST_LISTED])] if parts else []


def _verdicts(reviews: DataFrame, by: list[str]) -> DataFrame:
    verdict, right = reviews["verdict"], reviews["right"]
    accepted = (verdict == "correct").astype(float).mask(verdict == "unreadable")
    return shares(
        reviews,
        by,
        accepted=accepted,
        accepted_wrong=accepted.where(right == 0),
        rejected_right=(1 - accepted).where(right == 1),
        unreadable=verdict == "unreadable",
    )


def _responses(moves: DataFrame, by: list[str]) -> DataFrame:
    was, now, changed = moves["was_right"], moves["is_right"], moves["changed"]
    return shares(
        moves,
        by,
        kept=moves["stated"] & ~changed,
        changed=changed & ~moves["withdrawn"],
        withdrawn=moves["withdrawn"],
        no_answer=~moves["stated"],
        wrong_put_right=(now == 1).where(was == 0),
        right_given_up=changed.where(was == 1),
    )


def _pooled(found: DataFrame) -> list[Sentence]:
    told = ["accepted_wrong", "rejected_right", "kept", "wrong_put_right", "right_given_up"]
    rows = rows_of(found[found["measure"].isin(told)])
    return [say(f"review.{row['measure']}", share=share(row)) for row in rows]


def _retries(frames: Frames) -> DataFrame:
    """The last answer of whoever was reviewed first, against that same speaker's first."""
    turns = frames.finished(frames.turns.dropna(subset="right"))
    reviewed = frames.reviews.drop_duplicates("run")[["run", "turn"]].merge(turns)[
        ["run", "speaker"]
    ]
    # A run whose first answer was never reviewed gained nothing, and still belongs in the mean.
    others = turns[turns["condition"].isin(frames.reviews["condition"])][["run", "speaker"]]
    workers = pd.concat([reviewed, others]).drop_duplicates("run")
    ends = (
        turns.merge(workers)
        .groupby(["condition", "item", "run"])["right"]
        .agg(["first", "last", "size"])
        .reset_index()
    )
    parts = []
    retried = ends["condition"][ends["size"] > 1]
    for (name,), runs in groups(ends[ends["condition"].isin(retried)], ["condition"]):
        long = runs.melt("item", ["first", "last"], "condition", "correct")
        row = compare_accuracy(long, [("last", "first")])
        parts.append(
            row.assign(condition=name, first=runs["first"].mean(), last=runs["last"].mean())
        )
    if not parts:
        return DataFrame()
    return holm(pd.concat(parts, ignore_index=True).drop(columns="baseline"), "retries")
