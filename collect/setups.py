"""One [[conditions]] table with a protocol, checked and made ready to run."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from ethogram.collect.history import Names
from ethogram.collect.prompts import FRAMES, PLACEHOLDER, Replacement, Wording, load_wording
from ethogram.collect.protocol import Factors, Protocol
from ethogram.collect.protocols import protocols
from ethogram.collect.studyfile import StudyFile
from ethogram.core.errors import suggest
from ethogram.core.models.model import Model
from ethogram.core.records import Record, digest
from ethogram.core.settings import Place

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Temperature = Annotated[float, Field(ge=0, le=2)]
_PLACEHOLDERS = ["question", "format", "speaker", "stance", "verdicts", "answer"]


class Common(Record):
    """The keys that every protocol takes."""

    name: Name
    protocol: str
    model: str | None = None
    models: dict[str, str] = Field(default_factory=dict)
    temperature: Temperature | dict[str, Temperature] | None = None
    names: Names = "prefix"
    prompts: dict[str, Replacement] = Field(default_factory=dict)
    baseline: bool = False
    against: str | list[str] = Field(default_factory=list)


@dataclass(frozen=True)
class Setup:
    """All that shapes a condition's conversations."""

    common: Common
    protocol: Protocol
    wording: Wording
    models: dict[str, Model]
    """By seat."""

    def alias(self, seat: str) -> str:
        """The study file's name for a seat's model."""
        return self.common.models.get(seat) or self.common.model or ""

    def temperature(self, seat: str) -> float | None:
        given = self.common.temperature
        own = given.get(seat) if isinstance(given, dict) else given
        return self.models[seat].temperature if own is None else own

    def factors(self) -> Factors:
        factors = {"protocol": self.common.protocol, **self.protocol.factors()}
        factors |= {f"model.{seat}": self.alias(seat) for seat in self.models}
        if factors["size"] != 1:
            factors["names"] = self.common.names
        temperatures = {seat: self.temperature(seat) for seat in self.models}
        apart = len(set(temperatures.values())) > 1
        for seat, temperature in temperatures.items():
            if temperature is not None:
                factors[f"temperature.{seat}" if apart else "temperature"] = temperature
        return factors

    def fingerprint(self) -> str:
        seats = {seat: (m.identity, self.temperature(seat)) for seat, m in self.models.items()}
        prompts = {name: self.wording.prompts[name].plain() for name in _prompts(self.protocol)}
        return digest(
            self.common.protocol, self.protocol.plain(), self.common.names, seats, prompts
        )


def _prompts(protocol: Protocol) -> list[str]:
    return [*protocol.prompts, *FRAMES]


def read_setup(file: StudyFile, table: dict[str, Any], at: Place) -> Setup:
    settings, known = file.settings, protocols()

    def refuse_unknown(what: str, given: Iterable[str], valid: Iterable[str], *place: str) -> None:
        if unknown := [name for name in given if name not in valid]:
            message = f'unknown {what} "{unknown[0]}". {suggest(unknown[0], valid)}'
            raise settings.error([*at, *place, unknown[0]], message)

    name = str(table.get("protocol", ""))
    if "protocol" in table and name not in known:
        raise settings.error(
            [*at, "protocol"], f'unknown protocol "{name}". {suggest(name, known)}'
        )
    own = known[name].model_fields if name in known else {}
    refuse_unknown(
        f"key for {name or 'a condition'}:", table, [*Common.model_fields, *own, "origin"]
    )
    common = settings.parse(Common, {k: v for k, v in table.items() if k not in own}, at)
    protocol = settings.parse(known[name], {k: v for k, v in table.items() if k in own}, at)

    seats = [seat.name for seat in protocol.seats()]
    refuse_unknown("seat", common.models, seats, "models")
    if isinstance(common.temperature, dict):
        refuse_unknown("seat", common.temperature, seats, "temperature")
    refuse_unknown("prompt", common.prompts, _prompts(protocol), "prompts")
    for prompt, replacement in common.prompts.items():
        if fault := _placeholder_fault(prompt, replacement.text):
            raise settings.error([*at, "prompts", prompt], fault)
    models = {seat: _seat_model(file, common, seat, at) for seat in seats}
    return Setup(common, protocol, load_wording(file.keys.language, common.prompts), models)


def _seat_model(file: StudyFile, common: Common, seat: str, at: Place) -> Model:
    place = [*at, "models", seat] if seat in common.models else [*at, "model"]
    alias = common.models.get(seat) or common.model
    if alias is None:
        fix = f'Add model = "{next(iter(file.keys.models))}", or name it in `models`.'
        raise file.settings.error([*at, "models"], f'the seat "{seat}" has no model. {fix}')
    model = file.model(alias, place)
    if common.names == "field" and model.provider != "openai":
        message = f'the provider of "{alias}" has no name field. Use "prefix" or "none".'
        raise file.settings.error([*at, "names"], message)
    return model


def _placeholder_fault(prompt: str, text: str) -> str | None:
    used = PLACEHOLDER.findall(text)
    for name in set(used) - set(_PLACEHOLDERS):
        if near := get_close_matches(name, _PLACEHOLDERS, n=1, cutoff=0.8):
            return f"unknown placeholder {{{name}}}. Did you mean {{{near[0]}}}?"
    if prompt == "question" and "question" not in used:
        return "agents would never see the question. Put {question} in this prompt."
    return None
