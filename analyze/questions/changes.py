"""Who changes their answer, under how much pressure, and for better or worse?"""

from collections.abc import Sequence

from pandas import DataFrame

from ethogram.analyze.frames.frames import Frames
from ethogram.analyze.questions.answers import Answer, left_out, listed, rows_of, say, share
from ethogram.analyze.questions.behaviour import LAST_ROUND
from ethogram.analyze.questions.tallies import shares


def answer(frames: Frames) -> Answer:
    counts = _counts(frames.moves, ["condition"], every=True)
    moves = frames.observed(frames.moves)
    if frames.moves.empty:
        return left_out("no_moves", changes=counts)
    found = Answer(
        {"changes": counts, "changes_by_role": _counts(frames.moves, ["condition", "role"])}
    )
    for total in rows_of(_counts(moves.assign(scope=0), ["scope"])):
        graded = moves["was_right"].notna().any() and total["changes"]
        found.findings.append(say("change.graded" if graded else "change.total", total))
        found.findings += [say("change.withdrawn", total)] if total["withdrawn"] else []
    return found + _adoption(moves) + _rounds(frames)


def _counts(moves: DataFrame, by: Sequence[str], every: bool = False) -> DataFrame:
    """`every` keeps the groups in which nobody spoke twice."""
    changed, was, now = moves["changed"], moves["was_right"], moves["is_right"]
    cells = DataFrame(
        {
            "opportunities": (moves["dissenters"] > 0) | moves["rejected"],
            "changes": changed,
            "to_peer": moves["to_peer"],
            "wrong_to_right": changed & (was == 0) & (now == 1),
            "right_to_wrong": changed & (was == 1) & (now == 0),
            "withdrawn": moves["withdrawn"],
            "wrong_to_wrong": changed & (was == 0) & (now == 0),
            "ungraded": changed & was.isna(),
            "later_turns": True,
        }
    )
    sums = cells.groupby([moves[key] for key in by], observed=not every).sum().astype(int)
    # Without a gold answer, how many changes were for the better is unknown, not nought.
    blind = (sums["ungraded"] > 0) & (sums["ungraded"] == sums["changes"])
    for column in ("wrong_to_right", "right_to_wrong", "wrong_to_wrong"):
        sums[column] = sums[column].mask(blind)
    return sums.reset_index().astype(dict.fromkeys(by, str))


def _adoption(moves: DataFrame) -> Answer:
    faced = moves[moves["dissenters"] > 0]
    if faced.empty:
        return Answer()
    taken, was = faced["to_peer"], faced["was_right"]
    found = shares(
        faced,
        ["dissenters"],
        adopted=taken,
        adopted_when_wrong=taken.where(was == 0),
        adopted_when_right=taken.where(was == 1),
    )
    (overall,) = rows_of(shares(faced, [], adopted=taken))
    steps = rows_of(found[found["measure"] == "adopted"])
    details = listed(say("change.dissenters", row, share=share(row)) for row in steps)
    finding = say("change.adopted", share=share(overall), details=details if steps[1:] else [])
    return Answer({"adoption": found}, findings=[finding])


def _rounds(frames: Frames) -> Answer:
    turns = frames.turns[frames.turns["right"].notna()]
    turns = turns.assign(round=turns["round"].clip(upper=LAST_ROUND))
    if turns["round"].nunique() < 2:
        return Answer()
    found = shares(turns, ["condition", "round"], right=turns["right"]).drop(columns="measure")
    findings = []
    for name, rows in found.groupby("condition", sort=False):
        first, *_, last = rows_of(rows) * 2
        # Where only the rejected go on, later rounds hold other items and are not comparable.
        if first is not last and last["n"] >= 0.9 * first["n"]:
            ends = {"first": share(first), "last": share(last)}
            findings.append(
                say("change.rounds", ends, condition=name, a=first["round"], b=last["round"])
            )
    return Answer({"accuracy_by_round": found}, findings=listed(findings))
