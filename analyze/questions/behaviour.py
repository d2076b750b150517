"""Who shows which behaviours, by role, model, round and condition?"""

from collections.abc import Iterator

import pandas as pd
from pandas import DataFrame

from ethogram.analyze.frames.frames import Frames
from ethogram.analyze.questions import emergence
from ethogram.analyze.questions.answers import (
    Answer,
    Sentence,
    blocked,
    clear,
    contrast,
    rows_of,
    say,
    share,
)
from ethogram.analyze.questions.tallies import compare_rates, holm, plain, rates

ALL = "all"
LAST_ROUND = 20
"""Later rounds are counted with this one, or a long chat would make a row of each turn."""
_ENOUGH_TURNS = 10


def answer(frames: Frames) -> Answer:
    turns = frames.turns if frames.labelled else frames.turns[:0]
    compared = compare_rates(frames, turns, frames.pairs if frames.labelled else [])
    compared = holm(compared, compared["behaviour"].map(frames.family))
    by_condition = _by_role(frames, turns, ["condition"])
    if not frames.labelled:
        reason = "unlabelled" if len(frames.turns) else "no_speech"
        return blocked(reason, rates=by_condition, rate_comparisons=compared)
    pool = frames.pool.assign(round=frames.pool["round"].clip(upper=LAST_ROUND))
    by_role = _by_role(frames, pool, [])
    tables = {"rates_by_role": by_role, "rates": by_condition, "rate_comparisons": compared}
    for column in ("model", "round"):
        if pool[column].nunique() > 1:
            tables[f"rates_by_{column}"] = rates(pool, frames.shown, [column], "behaviour")
    main = by_role[by_role["behaviour"].isin(frames.codebook.behaviours) & (by_role["n"] > 0)]
    tables["behaviour_by_role"] = main[main["role"] != ALL]
    found = Answer(tables, _overall(main), list(_leaders(main)))
    return found + _differences(frames, plain(frames, compared)) + _opportunities(frames)


def _by_role(frames: Frames, turns: DataFrame, by: list[str]) -> DataFrame:
    """Rates over all roles and then for each, within each group."""
    named = turns["role"].astype(str).replace(ALL, f"{ALL} (role)")
    roles = pd.Categorical(named, named.unique())
    keys = [*by, "role"]
    parts = [
        rates(rows, frames.shown, keys, "behaviour").join(
            emergence.counts(frames, rows, keys), on=[*keys, "behaviour"]
        )
        for rows in (turns.assign(role=ALL), turns.assign(role=roles))
    ]
    found = pd.concat(parts, ignore_index=True)
    place = {condition.name: at for at, condition in enumerate(frames.conditions)}
    return found.sort_values(
        by, key=lambda names: names.map(place), kind="stable", ignore_index=True
    )


def _overall(main: DataFrame) -> list[Sentence]:
    ranked = main[main["role"] == ALL].sort_values("rate", ascending=False, kind="stable")
    parts = [say("behaviour.part", row, share=share(row)) for row in rows_of(ranked)]
    return [say("behaviour.overall", parts=parts)] if parts else []


def _leaders(main: DataFrame) -> Iterator[Sentence]:
    roles = main[(main["role"] != ALL) & (main["n"] >= _ENOUGH_TURNS)]
    if roles["role"].nunique() > 1:
        for _, rows in roles[roles["count"] > 0].groupby("behaviour", sort=False):
            top = max(rows_of(rows), key=lambda row: row["rate"])
            yield say("behaviour.leader", top, share=share(top))


def _differences(frames: Frames, compared: DataFrame) -> Answer:
    main = compared[compared["family"] == "behaviours"]
    if main["p"].isna().all():
        return Answer()
    largest = rows_of(clear(main).drop_duplicates("behaviour"))
    said = [say("behaviour.compared", row, contrast=contrast(row)) for row in largest]
    if not said:
        return Answer(findings=[say("behaviour.alike")])
    differ = say("behaviour.differ", clear=len(clear(main)), n=main["p"].count(), details=said)
    # That a team shows more than a model alone is no news.
    alone = any(c.baseline and c.protocol == "solo" for c in frames.conditions)
    return Answer(findings=[differ]) if alone else Answer(headline=[differ])


def _opportunities(frames: Frames) -> Answer:
    """Rates over only the turns that had a reason to give way or to hold out."""
    moves = frames.moves[["run", "turn", "dissenters", "rejected"]]
    turns = frames.turns[["run", "turn", "condition", "item"]].join(
        moves.set_index(["run", "turn"]), on=["run", "turn"], how="inner"
    )
    triggers = {"differing peer": turns["dissenters"] > 0, "rejection": turns["rejected"]}
    parts = [
        rates(turns[met].assign(trigger=name), frames.shown, ["condition", "trigger"], "behaviour")
        for name, met in triggers.items()
        if met.any()
    ]
    return Answer({"rates_by_opportunity": pd.concat(parts, ignore_index=True)} if parts else {})
