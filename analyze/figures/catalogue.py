"""Which drawing shows which table. A table with nothing to show gets no figure."""

from collections.abc import Callable, Iterator, Mapping

from pandas import DataFrame

from ethogram.analyze.figures import conduct, outcomes
from ethogram.analyze.figures.canvas import Plate, styled
from ethogram.analyze.wording import Wording

_DRAWINGS: dict[str, Callable[[DataFrame, Wording], Plate | None]] = {
    "accuracy": outcomes.accuracy,
    "accuracy_by_task": outcomes.accuracy_by_task,
    "comparisons": outcomes.comparisons,
    "costs": outcomes.costs,
    "ablations": outcomes.ablations,
    "temperature": outcomes.temperature,
    "effects": outcomes.effects,
    "changes": outcomes.changes,
    "adoption": outcomes.adoption,
    "reviews": outcomes.reviews,
    "debate_wins": outcomes.debate_wins,
    "giving_way": outcomes.giving_way,
    "conformity": outcomes.conformity,
    "rates": conduct.rates,
    "behaviour_by_role": conduct.behaviour_by_role,
    "rates_by_role": conduct.rates_by_role,
    "rates_corrected": conduct.rates_corrected,
    "behaviour_accuracy": conduct.behaviour_accuracy,
    "behaviour_by_condition": conduct.behaviour_by_condition,
    "behaviour_effects": conduct.behaviour_effects,
    "associations": conduct.associations,
    "speaker_associations": conduct.associations,
}


def draw_figures(tables: Mapping[str, DataFrame], words: Wording) -> Iterator[tuple[str, Plate]]:
    for name, table in tables.items():
        if name in _DRAWINGS and len(table):
            with styled():
                figure = _DRAWINGS[name](table, words)
            if figure:
                yield name, figure
