"""A study file's conditions, with lists expanded, forks added and comparisons resolved."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ethogram.collect.interventions import ForkKeys, Intervention, Marker
from ethogram.collect.prompts import FRAMES
from ethogram.collect.setups import Setup, read_setup
from ethogram.collect.studyfile import StudyFile
from ethogram.collect.sweeps import Swept, expand, suffix
from ethogram.core.codebook import Codebook
from ethogram.core.errors import suggest
from ethogram.core.records import Condition, digest
from ethogram.core.settings import Place


@dataclass(eq=False)
class Arm:
    """One condition, ready to run."""

    condition: Condition
    family: str
    """The name in the study file, which all conditions from one table share."""
    swept: Swept
    at: Place
    setup: Setup
    origin: "Arm | None" = None
    intervention: Intervention | None = None

    @property
    def name(self) -> str:
        return self.condition.name

    @cached_property
    def fingerprint(self) -> str:
        if self.origin and self.intervention:
            return digest(
                self.origin.name, self.origin.fingerprint, self.intervention.fingerprint()
            )
        return self.setup.fingerprint()

    @cached_property
    def scope(self) -> str:
        """Keeps its replies apart from other conditions'. It outlasts a value becoming a list."""
        return digest(self.family, self.condition.factors, self.setup.protocol.plain())

    def matches(self, other: "Arm") -> bool:
        """Whether `other` has this one's value of each setting that it sweeps and this one has."""
        answering = self.setup.alias(next(iter(self.setup.models)))
        own = {"model": answering} | self.condition.factors | self.swept
        return all(own.get(key, value) == value for key, value in other.swept.items())


def read_arms(file: StudyFile, codebook: Codebook, marker: Callable[[], Marker]) -> list[Arm]:
    """`marker` loads a labeller, so it is called only for a study that has interventions."""
    tables = [(("conditions", n), table) for n, table in enumerate(file.keys.conditions)]
    plain = [arm for at, t in tables if not _is_fork(t) for arm in _plain(file, t, at, codebook)]
    forks = [
        arm
        for at, table in tables
        if _is_fork(table)
        for arm in _forks(file, table, at, plain, codebook, marker())
    ]
    arms, names = plain + forks, set()
    for arm in arms:
        if arm.name in names:
            message = f'there are two conditions "{arm.name}". Rename one.'
            raise file.settings.error([*arm.at, "name"], message)
        names.add(arm.name)
    for arm in arms:
        against = [other.name for other in _comparisons(file, arm, arms)]
        arm.condition = arm.condition.model_copy(update={"against": against})
    return arms


def _is_fork(table: dict[str, Any]) -> bool:
    return not table.keys().isdisjoint(["origin", "mute", "say"])


def _plain(file: StudyFile, table: dict[str, Any], at: Place, codebook: Codebook) -> Iterator[Arm]:
    for single, swept in expand(table, file.settings, at):
        setup = read_setup(file, single, at)
        common = setup.common
        for name, prompt in common.prompts.items():
            _check_names(file, prompt.orders or [], list(codebook.acts), [*at, "prompts", name])
        condition = Condition(
            name=common.name + suffix(swept),
            protocol=common.protocol,
            baseline=common.baseline,
            against=_listed(common.against),
            factors=setup.factors(),
        )
        yield Arm(condition, common.name, swept, at, setup)


def _forks(
    file: StudyFile,
    table: dict[str, Any],
    at: Place,
    plain: list[Arm],
    codebook: Codebook,
    marker: Marker,
) -> Iterator[Arm]:
    keys = file.settings.parse(ForkKeys, table, at)
    _check_names(file, keys.mute, codebook.columns, [*at, "mute"])
    parts = {name: behaviour.acts for name, behaviour in codebook.behaviours.items()}
    acts = frozenset(act for name in keys.mute for act in parts.get(name, [name]))
    edit = Intervention(acts, keys.say, keys.role, marker)
    for origin in _named(file, keys.origin, plain, [*at, "origin"]):
        if keys.role:
            _check_names(file, [keys.role], origin.setup.protocol.roles(), [*at, "role"])
        name = keys.name + suffix(origin.swept)
        control = Condition(
            name=f"{name} control",
            origin=origin.name,
            protocol=origin.condition.protocol,
            factors=origin.condition.factors,
        )
        own = {"control": control.name, "mute": keys.mute, "against": _listed(keys.against)}
        edited = control.model_copy(update={"name": name, **own})
        fork = Arm(edited, keys.name, origin.swept, at, origin.setup, origin, edit)
        yield fork
        placebo = replace(edit, control=True)
        yield replace(fork, condition=control, family=f"{keys.name} control", intervention=placebo)


def _comparisons(file: StudyFile, arm: Arm, arms: list[Arm]) -> list[Arm]:
    """A name that stands for several conditions means those that match this one, if any do."""
    others = [other for other in arms if other is not arm]
    place = [*arm.at, "against"]
    groups = [_named(file, name, others, place) for name in arm.condition.against]
    if "scripted_peers" in arm.condition.factors and not arm.origin:
        alone = [other for other in others if _answers_alone(other, arm)]
        if not alone:
            message = "pressure is measured against the same model alone. Add a solo condition"
            raise file.settings.error(arm.at, f"{message} with its model, temperature and prompts.")
        groups = groups or [[max(alone, key=lambda other: other.condition.baseline)]]
    baselines = [other for other in others if other.condition.baseline]
    if not groups and len(baselines) > 1 and not arm.condition.baseline and not arm.origin:
        groups = [baselines]
    chosen = [other for g in groups for other in list(filter(arm.matches, g)) or g]
    return list(dict.fromkeys(chosen))


def _answers_alone(other: Arm, arm: Arm) -> bool:
    keys = ("model.solo", "temperature")
    same = all(other.condition.factors.get(key) == arm.condition.factors.get(key) for key in keys)
    ours, theirs = arm.setup.wording.prompts, other.setup.wording.prompts
    same &= all(ours[name] == theirs[name] for name in (*other.setup.protocol.prompts, *FRAMES))
    return same and other.condition.protocol == "solo" and not other.origin


def _named(file: StudyFile, name: str, arms: list[Arm], place: Place) -> list[Arm]:
    valid = [known for arm in arms for known in (arm.family, arm.name)]
    _check_names(file, [name], valid, place)
    return [arm for arm in arms if name in (arm.family, arm.name)]


def _check_names(file: StudyFile, given: list[str], valid: list[str], place: Place) -> None:
    for name in given:
        if name not in valid:
            raise file.settings.error(place, f'"{name}" is not known here. {suggest(name, valid)}')


def _listed(names: str | list[str]) -> list[str]:
    return [names] if isinstance(names, str) else names
