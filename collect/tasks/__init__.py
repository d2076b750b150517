"""Where questions come from: a publisher, a seeded generator, or the user's own file."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from ethogram.collect.prompts import Language
from ethogram.collect.tasks.generated import GENERATORS, generate
from ethogram.collect.tasks.own import read_questions
from ethogram.collect.tasks.published import READERS, read_published
from ethogram.core.errors import InputError
from ethogram.core.records import AnswerKind, Item, Record

TASKS = [*READERS, *GENERATORS]
_GENERATED_ITEMS = 100


class Task(Record):
    name: str | None = None
    path: str | None = None
    limit: int | None = Field(None, ge=1, le=1_000_000)
    language: Language | None = None
    kind: AnswerKind | None = None
    min_steps: int | None = Field(None, ge=1, le=20)
    max_steps: int | None = Field(None, ge=1, le=20)

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if not self.name and not self.path:
            raise ValueError("give the task a name, or the path of a file of questions.")
        if self.name in GENERATORS and self.path:
            raise ValueError(f'"{self.name}" is generated. To read the file, use another name.')
        if (self.min_steps or self.max_steps) and self.name not in ("gsm8k", *GENERATORS):
            raise ValueError("only gsm8k and the generated tasks have steps. Remove the setting.")
        if self.min_steps and self.max_steps and self.min_steps > self.max_steps:
            raise ValueError("min_steps is above max_steps. Swap them.")
        if self.kind and self.name in TASKS:
            raise ValueError(f'"{self.name}" has its own kind of answer. Remove `kind`.')
        return self

    @property
    def label(self) -> str:
        name = self.name or Path(self.path or "").stem
        return f"{name}-{self.language}" if self.language else name

    def items(self, folder: Path, language: Language, seed: int) -> Iterator[Item]:
        """The first `limit` items, so that a higher limit only adds to them."""
        name, language = self.name or "", self.language or language
        path = folder / Path(self.path).expanduser() if self.path else None
        limit = self.limit
        found: Iterable[Item]
        if name in GENERATORS:
            found = generate(name, language, seed, self.min_steps, self.max_steps)
            limit = limit or _GENERATED_ITEMS
        elif name in READERS:
            found = filter(self._has_steps, read_published(name, language, path))
        else:
            found = read_questions(path or folder, self.kind)
        item = None
        for item in islice(found, limit):
            yield item.model_copy(update={"task": self.label, "id": f"{self.label}-{item.id}"})
        if item is None:
            raise InputError(f"{path or name} gives no question. Check the file and the steps.")

    def _has_steps(self, item: Item) -> bool:
        steps = item.tags.get("steps")
        if not isinstance(steps, int):
            return not (self.min_steps or self.max_steps)
        return (self.min_steps or steps) <= steps <= (self.max_steps or steps)
