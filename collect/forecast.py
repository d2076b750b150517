"""A dry run: the conditions, and the least and most calls and cost that are left."""

from contextlib import ExitStack
from pathlib import Path

import pandas as pd

from ethogram.collect.arms import Arm
from ethogram.collect.plan import Plan, models_of
from ethogram.core.models.messages import estimate_tokens
from ethogram.core.nouns import counted
from ethogram.core.records import Usage
from ethogram.core.result import Result
from ethogram.core.store import open_store

_REPLY_TOKENS = 300
_PROMPT_TOKENS = 80


def forecast(plan: Plan, folder: Path) -> Result:
    with ExitStack() as stack:
        store = stack.enter_context(open_store(folder)) if (folder / "study.db").exists() else None
        left = [
            sum(store is None or not one.stored(store) for one in plan.conversations(arm))
            for arm in plan.arms
        ]
    question = sum(estimate_tokens(item.question) for item in plan.items) // len(plan.items)
    rows = [_row(arm, count, question) for arm, count in zip(plan.arms, left, strict=True)]
    table = pd.DataFrame(rows)
    priced = all(model.priced for model in models_of(plan.arms))

    def line(name: str, row: "pd.Series[float]") -> str:
        least, most = int(row["least_calls"]), int(row["most_calls"])
        calls = f"{least:,} to {most:,} calls" if least < most else counted(most, "call")
        cost = f", cost about {row['least_cost']:,.4g} to {row['most_cost']:,.4g}" if priced else ""
        return f"{name}: {counted(int(row['transcripts']), 'transcript')} to collect, {calls}{cost}"

    notes = [
        f"{counted(len(plan.arms), 'condition')} × {counted(len(plan.items), 'item')} × "
        f"{counted(plan.file.keys.repeats, 'repeat')}",
        *(line(f"  {row['condition']}", row) for _, row in table.iterrows()),
        line("In all", table.sum(numeric_only=True)),
    ]
    if store is not None and any(left):
        notes.append("Replies that are stored already are used again, so fewer calls may do.")
    if priced:
        notes.append(f"The cost takes a reply as {_REPLY_TOKENS} tokens, or max_tokens if less.")
    else:
        table = table.drop(columns=["least_cost", "most_cost"])
    return Result(notes, tables={"plan": table})


def _row(arm: Arm, transcripts: int, question: int) -> dict[str, str | float]:
    row: dict[str, str | float] = {"condition": arm.name, "transcripts": transcripts}
    for bound in ("least", "most"):
        calls = {seat.name: getattr(seat, bound) for seat in arm.setup.protocol.seats()}
        # A fork that is never edited makes no call.
        count = 0 if arm.origin and bound == "least" else transcripts
        row[f"{bound}_calls"] = count * sum(calls.values())
        row[f"{bound}_cost"] = count * _cost(arm, calls, question)
    return row


def _cost(arm: Arm, calls: dict[str, int], question: int) -> float:
    """Of one conversation, whose average call reads half of the other turns."""
    cost = 0.0
    for seat, model in arm.setup.models.items():
        reply = min(model.max_tokens or _REPLY_TOKENS, _REPLY_TOKENS)
        read = question + _PROMPT_TOKENS + reply * (sum(calls.values()) - 1) // 2
        cost += calls[seat] * model.cost(Usage(input_tokens=read, output_tokens=reply))
    return cost
