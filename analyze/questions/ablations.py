"""What does each ablation and factor do to accuracy and to behaviour?"""

from collections.abc import Mapping, Sequence

import pandas as pd

from ethogram.analyze.frames.frames import Frames, Pair
from ethogram.analyze.questions.answers import (
    Answer,
    clear,
    contrast,
    left_out,
    listed,
    rows_of,
    say,
)
from ethogram.analyze.questions.tallies import compare_accuracy, compare_rates, holm
from ethogram.core.records import Condition

_KEPT = ["condition", "baseline", "measure", "pairs", "difference", "low", "high", "p", "note"]


def answer(frames: Frames) -> Answer:
    changes = _contrasts(frames.designed)
    parts = []
    if changes and not frames.graded.empty:
        parts.append(compare_accuracy(frames.graded, changes).assign(measure="accuracy"))
    if changes and frames.labelled:
        moved = compare_rates(frames, frames.turns, changes).rename(
            columns={"behaviour": "measure"}
        )
        parts.append(moved[moved["measure"].isin(frames.codebook.behaviours)])
    if not parts:
        return left_out("no_ablations")
    found = pd.concat([part[_KEPT] for part in parts], ignore_index=True)
    pairs = zip(found["condition"], found["baseline"], strict=True)
    found.insert(0, "factor", [", ".join(changes[pair]) for pair in pairs])
    accuracy = found["measure"] == "accuracy"
    found = holm(found, accuracy.map({True: "ablations, accuracy", False: "ablations, behaviours"}))
    ranked = found[accuracy].sort_values("p", kind="stable")
    scores = [say("ablation.accuracy", row, contrast=contrast(row)) for row in rows_of(ranked)]
    moves = [
        say("ablation.behaviour", row, contrast=contrast(row))
        for row in rows_of(clear(found[~accuracy]))
    ]
    if not moves and found[~accuracy]["p"].notna().any():
        moves = [say("ablation.alike")]
    findings = listed(scores) + listed(moves)
    return Answer({"ablations": found}, findings=findings)


def _differing(ours: Condition, theirs: Condition) -> list[str]:
    """The factors that differ, with `model.worker` and `model.judge` both counted as `model`."""

    def by_factor(condition: Condition) -> dict[str, dict[str, object]]:
        seats: dict[str, dict[str, object]] = {}
        for key, value in condition.factors.items():
            seats.setdefault(key.partition(".")[0], {})[key] = value
        return seats

    def same(first: Mapping[str, object], second: Mapping[str, object]) -> bool:
        # Protocols name their seats differently, so then only the values can be compared.
        if first.keys() == second.keys():
            return first == second
        return set(first.values()) == set(second.values())

    first, second = by_factor(ours), by_factor(theirs)
    if ("model" in first) != ("model" in second):
        return []  # Where one side's models are unknown, no factor can be singled out.
    # A factor that one protocol lacks does not apply to it, but no temperature means the default.
    shared = [
        name for name in first | second if name in first.keys() & second or name == "temperature"
    ]
    return [name for name in shared if not same(first.get(name, {}), second.get(name, {}))]


def _contrasts(conditions: Sequence[Condition]) -> dict[Pair, list[str]]:
    """Planned comparisons other than with a baseline, and pairs that differ in one factor alone."""
    by_name = {condition.name: condition for condition in conditions}
    found = {
        (ours.name, name): _differing(ours, by_name[name])
        for ours in conditions
        for name in ours.against
        if name in by_name and not by_name[name].baseline
    }
    ordered = sorted(conditions, key=lambda condition: not condition.baseline)
    for at, ours in enumerate(ordered):
        if any(name == ours.name for name, _ in found):
            continue
        references: dict[str, str] = {}
        for theirs in ordered[:at]:
            if (
                len(factors := _differing(ours, theirs)) == 1
                and (theirs.name, ours.name) not in found
            ):
                references.setdefault(factors[0], theirs.name)
        found |= {(ours.name, name): [factor] for factor, name in references.items()}
    return {pair: factors for pair, factors in found.items() if factors}
