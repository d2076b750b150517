"""Where several agents answer: does each one's own behaviour go with their own last answer?"""

import pandas as pd
from pandas import DataFrame

from ethogram.analyze.frames.frames import Frames, any_turn
from ethogram.analyze.questions.answers import Answer, contrast, direction, say
from ethogram.analyze.questions.associations import Units, association_table, by_behaviour

TRACKED = "changed to a peer's answer"
"""Read from the stated answers, so that it holds whatever the labeller makes of `adopt`."""


def answer(frames: Frames) -> Answer:
    turns = frames.observed(frames.finished(frames.turns))
    speaker = turns.groupby(["run", "speaker"]).ngroup()
    outcomes = _outcomes(turns, speaker)
    if outcomes["correct"].nunique() < 2:
        return Answer()
    adopted = turns.join(frames.moves.set_index(["run", "turn"])["to_peer"], on=["run", "turn"])
    shown = any_turn(frames.shown if frames.labelled else frames.shown[[]], speaker)
    shown[TRACKED] = adopted["to_peer"].eq(True).groupby(speaker).max().astype(float)
    found = association_table(frames, Units(outcomes, shown.reindex(outcomes.index), DataFrame()))
    answer = Answer({"speaker_associations": found})
    for rows in by_behaviour(found[found["behaviour"] == TRACKED]):
        parts = [
            say(f"adoption.{estimator}", row, contrast=contrast(row))
            for estimator, row in rows.items()
            if estimator != "adjusted" and pd.notna(row["p"])
        ]
        striking = any(direction(row) in ("higher", "lower") for row in rows.values())
        (answer.headline if striking else answer.findings).append(
            say("adoption.finding", details=parts)
        )
    return answer


def _outcomes(turns: DataFrame, speaker: "pd.Series[int]") -> DataFrame:
    """A row for each speaker who answered beside another, and had more than one turn."""
    outcomes = turns.groupby(speaker).agg(
        run=("run", "first"),
        item=("item", "first"),
        condition=("condition", "first"),
        began=("right", "first"),
        correct=("right", "last"),
        turns=("turn", "size"),
    )
    outcomes = outcomes[outcomes["correct"].notna()]
    return outcomes[outcomes.duplicated("run", keep=False) & (outcomes["turns"] > 1)]
