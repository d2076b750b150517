"""Drawing transcripts with unequal chances that are known exactly."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import prod
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq

from ethogram.core.records import Record, Sample, digest
from ethogram.core.store import Store


class Candidate(NamedTuple):
    transcript: str
    turns: int
    shown: frozenset[str]
    """The acts that its current labels show."""


class Draw(Record):
    chances: dict[str, float]
    """For every transcript that could be drawn."""
    drawn: list[str]
    returned: bool = False


class _Draws(Record):
    by_key: dict[str, Draw]


def chances(candidates: Sequence[Candidate], turns: int) -> dict[str, float]:
    """Half of the draw is spread evenly, and half in equal parts over the acts that occur.

    An act's part goes to the transcripts that show it, so the rarer it is, the more each gets.
    """
    showing = Counter(act for candidate in candidates for act in candidate.shown)
    rarity = np.array([sum(1 / showing[act] for act in sorted(c.shown)) for c in candidates])
    weights = 1 + rarity * len(candidates) / max(len(showing), 1)
    sizes = np.array([candidate.turns for candidate in candidates])

    def surplus(scale: float) -> float:
        capped = np.minimum(1, scale * weights)
        return float(min(capped @ sizes - turns, capped.sum() - 1))

    scale = 1 if surplus(1) <= 0 else brentq(surplus, 0, 1, xtol=1e-15)
    found = np.minimum(1, scale * weights).round(12).tolist()
    return dict(zip((candidate.transcript for candidate in candidates), found, strict=True))


def draw(chances: dict[str, float], seed: int) -> tuple[str, Draw]:
    """Systematic sampling in a random order: exact chances, and a nearly fixed size.

    Two draws are the same, and have the same key, or else they are independent.
    """
    key = digest(seed, chances)
    random = np.random.default_rng(int(key, 16))
    names = list(chances)
    order = [names[at] for at in random.permutation(len(names))]
    passed = np.floor(np.cumsum([random.random(), *(chances[name] for name in order)]))
    drawn = [order[at] for at in random.permutation(np.flatnonzero(np.diff(passed)))]
    return key, Draw(chances=chances, drawn=drawn)


def earlier_draws(store: Store) -> dict[str, Draw]:
    stored = store.document("draws", _Draws)
    return stored.by_key if stored else {}


def keep_draws(store: Store, draws: dict[str, Draw]) -> None:
    """The sample is the union of the draws that came back, or of all while none has.

    A sheet that was drawn and thrown away would otherwise make the chances too high.
    """
    counted = [one for one in draws.values() if one.returned] or list(draws.values())
    union = {
        name: 1 - prod(1 - other.chances.get(name, 0) for other in counted)
        for one in counted
        for name in one.drawn
    }
    store.put_document("draws", _Draws(by_key=draws))
    store.put_document("sample", Sample(chances=union))


def note_returns(store: Store, labelled: Collection[str]) -> None:
    """A draw has come back if people labelled a transcript that is on no other sheet."""
    draws = earlier_draws(store)
    sheets = Counter(name for one in draws.values() for name in one.drawn)
    for key, one in draws.items():
        own = [name for name in one.drawn if sheets[name] == 1] or one.drawn
        draws[key] = one.model_copy(update={"returned": any(name in labelled for name in own)})
    if draws:
        keep_draws(store, draws)
