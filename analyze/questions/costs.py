"""What does each condition cost, in calls and tokens?"""

from ethogram.analyze.frames.frames import Frames
from ethogram.analyze.questions.accuracy import accuracy_table
from ethogram.analyze.questions.answers import Answer, left_out, listed, rows_of, say

_SPENT = ["calls", "input_tokens", "output_tokens", "tokens"]


def answer(frames: Frames) -> Answer:
    """Means over finished transcripts. A fork's shared turns count towards its cost."""
    done = frames.runs[~frames.runs["failed"]]
    if done.empty:
        return Answer()
    by_condition = done.assign(tokens=done["input_tokens"] + done["output_tokens"]).groupby(
        "condition"
    )
    means = by_condition[_SPENT].mean()
    means.index = means.index.astype(str)
    scores = accuracy_table(done, ["condition"])[["condition", "accuracy", "low", "high"]]
    costs = scores.join(means, on="condition").assign(
        transcripts=by_condition.size().to_numpy(),
        metered=by_condition["tokens"].count().to_numpy(),
    )
    spent = {row["condition"]: row for row in rows_of(costs) if row["calls"]}
    findings = []
    for name, other in frames.pairs:
        if name in spent and other in spent and name not in frames.staged:
            ours, theirs = spent[name], spent[other]
            ratio = ours["tokens"] / theirs["tokens"] if theirs["tokens"] else 0
            key = "cost.tokens" if ratio > 0 else "cost.calls"
            findings.append(say(key, ours, baseline=other, theirs=theirs["calls"], ratio=ratio))
    if costs["tokens"].isna().all():
        return left_out("no_tokens", costs=costs)
    return Answer({"costs": costs}, findings=listed(findings))
