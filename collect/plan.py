"""A checked study file: every conversation that it calls for, made on demand."""

from collections.abc import Iterator
from dataclasses import dataclass

from ethogram.collect.arms import Arm
from ethogram.collect.conversation import Conversation
from ethogram.collect.items import Items
from ethogram.collect.studyfile import StudyFile
from ethogram.core.models.model import Model


@dataclass(frozen=True)
class Plan:
    file: StudyFile
    arms: list[Arm]
    items: Items

    def __post_init__(self) -> None:
        for item in self.items:
            for arm in self.arms:
                if objection := arm.setup.protocol.objection(item):
                    raise self.file.settings.error(arm.at, f"item {item.id}: {objection}")

    @property
    def size(self) -> int:
        """Conversations in one condition."""
        return len(self.items) * self.file.keys.repeats

    def conversations(self, arm: Arm) -> Iterator[Conversation]:
        for item in self.items:
            for repeat in range(self.file.keys.repeats):
                yield Conversation(arm, item, repeat, self.file.keys.seed)

    def varies_temperature(self) -> bool:
        """Whether some model is run at two temperatures, which are then under study."""
        used = {
            ((model.endpoint, model.name), arm.setup.temperature(seat))
            for arm in self.arms
            for seat, model in arm.setup.models.items()
        }
        return len(used) > len(dict(used))


def models_of(arms: list[Arm]) -> list[Model]:
    return list({id(model): model for arm in arms for model in arm.setup.models.values()}.values())
