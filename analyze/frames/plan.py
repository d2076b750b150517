"""Which condition is compared with which."""

from collections.abc import Sequence

from ethogram.core.errors import InputError, suggest
from ethogram.core.records import Condition


def planned(conditions: Sequence[Condition], baseline: str | None) -> list[Condition]:
    """The conditions, each with all of its comparisons in `against`.

    A baseline that the user names is added to the comparisons that the study file planned. The
    automatic control of an intervention is compared with that intervention alone.
    """
    names = [condition.name for condition in conditions]
    if baseline is not None and baseline not in names:
        raise InputError(
            f'--baseline: no condition is named "{baseline}". {suggest(baseline, names)}'
        )
    declared = [c.name for c in conditions if c.baseline]
    declared = declared or [name for name in names if name.casefold() == "baseline"]
    controls = {condition.control for condition in conditions}

    def against(condition: Condition) -> list[str]:
        if condition.name == baseline or condition.name in controls:
            return []
        if baseline is not None:
            return [*condition.against, baseline]
        return condition.against or (declared if len(declared) == 1 else [])

    return [
        condition.model_copy(
            update={
                "baseline": condition.name in ([baseline] if baseline else declared),
                "against": [
                    name
                    for name in dict.fromkeys(against(condition))
                    if name in names and name != condition.name
                ],
            }
        )
        for condition in conditions
    ]
