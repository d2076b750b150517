"""Which acts did a prompt order, and which did nobody ask for? Only the second can emerge."""

import numpy as np
import pandas as pd
from pandas import DataFrame

from ethogram.analyze.frames.frames import Frames
from ethogram.analyze.questions.answers import Answer, left_out, rows_of, say, share
from ethogram.analyze.questions.tallies import rates

_TOLD = 3


def answer(frames: Frames) -> Answer:
    pool = frames.pool.dropna(subset="orders")
    if not frames.labelled:
        return Answer()
    if pool.empty:
        return left_out("unknown_prompts")
    asked = ordered(frames, pool)[list(frames.codebook.acts)]
    shown = frames.shown.loc[pool.index, asked.columns]
    parts = [
        rates(pool.assign(prompt=prompt), shown.where(cells), ["role", "prompt"], "behaviour")
        for prompt, cells in (("ordered", asked), ("unprompted", ~asked))
    ]
    found = pd.concat(parts).drop(columns="unknown").query("n > 0")
    emerged = found[(found["prompt"] == "unprompted") & (found["count"] > 0)]
    details = [
        say("behaviour.emerged", row, share=share(row))
        for row in rows_of(emerged.nlargest(_TOLD, "count"))
    ]
    acts = found["count"].sum()
    split = say("behaviour.split", n=acts, emerged=emerged["count"].sum(), details=details)
    return Answer({"emergence": found}, findings=[split] if acts else [])


def ordered(frames: Frames, turns: DataFrame) -> DataFrame:
    """For turns whose prompts are known: whether they order each act, or any of a behaviour's."""
    book = frames.codebook
    listings = [set(listing.split("\n")) for listing in turns["orders"].cat.categories]
    parts = [{act} for act in book.acts] + [set(b.acts) for b in book.behaviours.values()]
    cells = np.array([[bool(listing & acts) for acts in parts] for listing in listings], bool)
    return DataFrame(
        cells.reshape(-1, len(parts))[turns["orders"].cat.codes], turns.index, book.columns
    )


def counts(frames: Frames, turns: DataFrame, by: list[str]) -> DataFrame:
    """By group and behaviour: the turns that were told to show it, and those that did unasked."""
    known = turns.dropna(subset="orders")
    asked = ordered(frames, known)
    unasked = (frames.shown.loc[known.index] == 1) & ~asked
    for name, behaviour in frames.codebook.behaviours.items():
        unasked[name] = unasked[behaviour.acts].any(axis=1)
    keys = [known[key] for key in by]
    sums = {"ordered": asked.groupby(keys).sum(), "emerged": unasked.groupby(keys).sum()}
    return DataFrame({name: cells.stack() for name, cells in sums.items()})
