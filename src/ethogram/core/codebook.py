"""The codebook: which acts there are, and which behaviours they make up."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property

from pydantic import Field

from ethogram.core.errors import InputError, suggest
from ethogram.core.files import DATA
from ethogram.core.records import Record, digest
from ethogram.core.settings import Settings
from ethogram.core.spelling import fold
from ethogram.core.store import Store


class Act(Record):
    definition: str
    zh: str = ""
    """Its name in Chinese."""
    yes: list[str] = Field(default_factory=list)
    no: list[str] = Field(default_factory=list)
    cues: list[str] = Field(default_factory=list)
    """Words and phrases that the rules look for, beside the built-in lexicons."""


class Behaviour(Record):
    acts: list[str]
    zh: str = ""


class Codebook(Record):
    name: str
    acts: dict[str, Act]
    behaviours: dict[str, Behaviour]

    @cached_property
    def version(self) -> str:
        """Changes with anything that changes what a label means. Cues and translations do not."""
        acts = {name: (act.definition, act.yes, act.no) for name, act in self.acts.items()}
        behaviours = {name: sorted(b.acts) for name, b in self.behaviours.items()}
        return f"{self.name}+{digest(acts, behaviours)[:8]}"

    @property
    def columns(self) -> list[str]:
        return [*self.acts, *self.behaviours]

    def column(self, name: str) -> str:
        """The behaviour or act that a user means, by its own name or its Chinese one."""
        parts: dict[str, Act | Behaviour] = {**self.acts, **self.behaviours}
        known = {fold(part.zh): key for key, part in parts.items() if part.zh}
        known |= {fold(key): key for key in parts}
        if fold(name) not in known:
            raise InputError(f'The study has no behaviour or act "{name}". {suggest(name, parts)}')
        return known[fold(name)]

    def only(self, names: Sequence[str]) -> "Codebook":
        """The part that these behaviours and acts make up, or all of it if none is named."""
        if not names:
            return self
        names = [self.column(name) for name in names]
        kept = {name: b for name, b in self.behaviours.items() if name in names}
        wanted = {*names, *(act for behaviour in kept.values() for act in behaviour.acts)}
        acts = {name: act for name, act in self.acts.items() if name in wanted}
        return Codebook(name=self.name, acts=acts, behaviours=kept)

    def with_behaviours(self, values: Mapping[str, bool]) -> dict[str, bool]:
        """Adds each behaviour: shown if one of its acts is, absent if all are, else unknown."""
        full = dict(values)
        for name, behaviour in self.behaviours.items():
            parts = [values.get(act) for act in behaviour.acts]
            if True in parts or None not in parts:
                full.setdefault(name, True in parts)
        return full


@cache
def builtin_codebook() -> Codebook:
    return Settings(DATA / "codebook.toml").parse(Codebook)


def study_codebook(store: Store) -> Codebook:
    """The codebook that the study was last labelled with."""
    return store.document("codebook", Codebook) or builtin_codebook()
