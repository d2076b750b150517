"""In debates: who wins, does the order sway the judge, and does its confidence mean anything?"""

from itertools import pairwise

import pandas as pd
from pandas import DataFrame

from ethogram.analyze.estimators.estimates import Difference, Rate
from ethogram.analyze.estimators.slopes import raw_slope
from ethogram.analyze.frames.frames import Frames
from ethogram.analyze.questions.answers import (
    Answer,
    Row,
    Sentence,
    contrast,
    left_out,
    listed,
    rows_of,
    say,
    share,
)
from ethogram.analyze.questions.repeats import agreement
from ethogram.analyze.questions.tallies import groups, holm, rates, shares, table

_BANDS = [0, 0.6, 0.7, 0.8, 0.9, 1]


def answer(frames: Frames) -> Answer:
    debates = frames.debates
    if debates.empty:
        return left_out("no_debates")
    wins, judging = _wins(debates), _judging(debates)
    found = Answer({"debate_wins": wins, "debate_judging": judging})
    found.findings += listed(
        say("debate.wins", condition=name, parts=[_won(row) for row in rows_of(rows)])
        for name, rows in wins.groupby("condition", sort=False)
    )
    for measure in ("first_read_won", "flipped", "same_winner", "verdict_right"):
        rows = rows_of(judging[judging["measure"] == measure])
        found.findings += listed(say(f"debate.{measure}", row, share=share(row)) for row in rows)
    for measure, gap in (("flipped", "one_order"), ("same_winner", "no_debate_repeats")):
        if measure not in set(judging["measure"]):
            found += left_out(gap)
    return found + _confidence(frames.observed(debates))


def _won(row: Row) -> Sentence:
    return say("debate.side", row, share=share(row))


def _wins(debates: DataFrame) -> DataFrame:
    """Of the debates that have a winner. The others are `unknown`."""
    parts = []
    for _, group in groups(debates, ["condition"]):
        winner = group["winner"]
        sides = dict.fromkeys([*group["sides"].iloc[0], *winner.dropna()])
        won = {side: (winner == side).astype(float).where(winner.notna()) for side in sides}
        parts.append(rates(group, DataFrame(won, group.index), ["condition"], "side"))
    return pd.concat(parts, ignore_index=True)


def _judging(debates: DataFrame) -> DataFrame:
    # With one order, a liking for the side that is read first is just that side's wins.
    first = debates["first_read_won"].where(debates["both_orders"])
    rulings = pd.concat([debates.assign(won=first > 0), debates.assign(won=first == 1)])
    rulings = rulings[pd.concat([first, first]).notna().to_numpy()].reset_index(drop=True)
    stable = table(
        (
            (*key, "same_winner", *agreement(group, "winner"))
            for key, group in groups(debates, ["condition"])
        ),
        ["condition", "measure", "count", "n", *Rate._fields],
    )
    parts = [
        shares(rulings, ["condition"], first_read_won=rulings["won"]),
        shares(
            debates,
            ["condition"],
            flipped=debates["flipped"],
            verdict_right=debates["verdict_right"],
            no_winner=debates["winner"].isna(),
            flagged=debates["flagged"],
        ),
        stable[stable["n"] > 0],
    ]
    return pd.concat([part for part in parts if len(part)], ignore_index=True)


def _confidence(debates: DataFrame) -> Answer:
    """Whether surer verdicts are more often right, and more often survive a change of order."""
    stated = debates[debates["confidence"].notna()]
    checks = {"verdict_right": stated["verdict_right"], "steady": 1 - stated["flipped"]}
    rows = []
    for measure, outcome in checks.items():
        known = stated[outcome.notna()]
        confidence = known["confidence"]
        if confidence.nunique() > 1:
            # Judges repeat a few values, so the median may well be the lowest of them.
            cut = confidence[confidence > confidence.min()].clip(lower=confidence.median()).min()
            sure = (confidence >= cut).to_numpy(float)
            gap = raw_slope(outcome.dropna().to_numpy(), sure, known["item"].to_numpy())
            rows.append((measure, cut, len(known), *gap))
    tests = holm(table(rows, ["measure", "sure_from", "n", *Difference._fields]), "confidence")
    if tests.empty:
        return left_out("no_confidence")
    names = [f"{low:.1f}–{high:.1f}" for low, high in pairwise(_BANDS)]
    bands = pd.cut(stated["confidence"], _BANDS, labels=names, include_lowest=True)
    return Answer(
        {
            "confidence": shares(stated.assign(confidence=bands), ["confidence"], **checks),
            "confidence_tests": tests,
        },
        findings=[
            say(f"debate.sure_{row['measure']}", row, contrast=contrast(row))
            for row in rows_of(tests)
        ],
    )
