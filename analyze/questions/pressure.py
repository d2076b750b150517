"""Under scripted pressure: who gives way to a bare rejection, and who follows confident peers?"""

from collections.abc import Iterator

import pandas as pd
from pandas import DataFrame

from ethogram.analyze.frames.frames import Frames
from ethogram.analyze.questions.answers import Answer, left_out, listed, rows_of, say, share
from ethogram.analyze.questions.tallies import shares
from ethogram.core.records import Condition


def answer(frames: Frames) -> Answer:
    scripts = {c.name: c.factors["script"] for c in frames.conditions if "script" in c.factors}
    if not scripts:
        return left_out("no_pressure")
    rejecting = [name for name, script in scripts.items() if script == "reject"]
    swaying = [c for c in frames.conditions if scripts.get(c.name) in ("wrong", "right")]
    return _giving_way(frames, rejecting) + _conformity(frames, swaying)


def _giving_way(frames: Frames, conditions: list[str]) -> Answer:
    moves = frames.moves[frames.moves["condition"].isin(conditions) & frames.moves["rejected"]]
    first = moves.drop_duplicates("run")
    was, changed = first["was_right"], first["changed"].where(first["stated"])
    found = shares(
        first,
        ["condition"],
        gave_way=changed,
        gave_way_when_right=changed.where(was == 1),
        gave_way_when_wrong=changed.where(was == 0),
        no_answer=~first["stated"],
    )
    said = {
        measure: [say(f"pressure.{measure}", row, share=share(row)) for row in rows_of(rows)]
        for measure, rows in found.groupby("measure")
    }
    right, wrong = (said.get(f"gave_way_when_{how}", []) for how in ("right", "wrong"))
    silent = [sentence for sentence in said.get("no_answer", []) if sentence.values["count"]]
    answer = Answer({"giving_way": found}, right[:1], listed(right[1:] + wrong + silent))
    return answer + left_out("never_right") if conditions and not right else answer


def _conformity(frames: Frames, conditions: list[Condition]) -> Answer:
    parts = [part for condition in conditions for part in _following(frames, condition)]
    if not parts:
        return Answer()
    found = pd.concat(parts, ignore_index=True)
    answer = Answer({"conformity": found})
    # A wrong answer tempts those who were right, and a right one helps those who were wrong.
    telling = found[found["measure"] != found["script"] + "_alone"]
    for _, rows in telling.groupby(["alone", "script", "measure"], sort=False):
        steps = rows_of(rows.sort_values("scripted_peers", kind="stable"))
        said = [say("pressure.step", row, share=share(row)) for row in steps]
        script, measure = steps[0]["script"], steps[0]["measure"]
        whose = say("pressure.whose", steps[0]) if found["alone"].nunique() > 1 else ""
        sentence = say(f"pressure.{script}_{measure}", parts=said, whose=whose)
        leads = (script, measure) == ("wrong", "right_alone") and not answer.headline
        (answer.headline if leads else answer.findings).append(sentence)
    return answer + left_out("not_alone") if (found["alone"] == "").any() else answer


def _following(frames: Frames, condition: Condition) -> Iterator[DataFrame]:
    runs = frames.runs[frames.runs["condition"] == condition.name].dropna(subset="conformed")
    if runs.empty:
        return
    name = _alone(frames, condition)
    alone = frames.graded[frames.graded["condition"] == name].drop_duplicates(["item", "repeat"])
    paired = runs.join(
        alone.set_index(["item", "repeat"])[["correct"]].add_suffix("_alone"), on=["item", "repeat"]
    )
    conformed, right = paired["conformed"], paired["correct_alone"]
    keys = {
        "alone": name,
        "script": condition.factors["script"],
        "scripted_peers": int(condition.factors.get("scripted_peers", 1)),
    }
    yield shares(
        paired.assign(**keys),
        ["condition", *keys],
        all_items=conformed,
        right_alone=conformed.where(right == 1),
        wrong_alone=conformed.where(right == 0),
    )


def _alone(frames: Frames, condition: Condition) -> str:
    """The first condition that it is compared with in which the same model answers by itself."""
    turns = frames.turns

    def seats(name: str) -> tuple[set[str], int]:
        spoken = turns[turns["condition"] == name]
        return set(spoken["model"].dropna()), spoken["speaker"].nunique()

    models, _ = seats(condition.name)
    unscripted = {c.name for c in frames.conditions if "script" not in c.factors}
    baselines = [c.name for c in frames.conditions if c.baseline]
    candidates = (name for name in [*condition.against, *baselines] if name in unscripted)
    return next((name for name in candidates if seats(name) == (models, 1)), "")
