"""The study file: its keys, and reading one or a preset."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import Field

from ethogram.collect.prompts import Language
from ethogram.collect.tasks import TASKS, Task
from ethogram.core.errors import InputError, suggest
from ethogram.core.files import DATA
from ethogram.core.models.model import Model
from ethogram.core.records import Item, Record
from ethogram.core.settings import Place, Settings


class Annotate(Record):
    judge: str | None = None
    share: float = Field(1.0, gt=0, le=1)
    codebook: str | None = None


class Keys(Record):
    language: Language = "en"
    seed: int = 0
    repeats: int = Field(1, ge=1, le=10_000)
    budget: float | None = Field(None, gt=0)
    models: dict[str, Model] = Field(min_length=1)
    tasks: list[Task] = Field(min_length=1)
    conditions: list[dict[str, Any]] = Field(min_length=1)
    """Each is checked apart, since its keys depend on its protocol."""
    annotate: Annotate = Annotate()


def presets() -> dict[str, Path]:
    return {path.stem: path for path in sorted((DATA / "presets").glob("*.toml"))}


def write_preset(name: str, file: Path) -> None:
    if name not in presets():
        raise InputError(f'There is no preset "{name}". {suggest(name, presets())}')
    if file.exists():
        raise InputError(f"{file} exists already. Name another: ethogram init {name} FILE")
    file.write_bytes(presets()[name].read_bytes())


class StudyFile:
    def __init__(self, study: Path) -> None:
        if not study.is_file() and str(study) not in presets():
            known = [*presets(), *map(str, study.parent.glob("*.toml"))]
            raise InputError(f"{study} is no study file or preset. {suggest(str(study), known)}")
        self.settings = Settings(study if study.is_file() else presets()[str(study)])
        self.folder = self.settings.path.parent
        self.keys = self.settings.parse(Keys)
        judge = self.keys.annotate.judge
        self.judge = None if judge is None else self.model(judge, ["annotate", "judge"])
        self._check_tasks()

    @property
    def codebook(self) -> Path | None:
        name = self.keys.annotate.codebook
        return self.folder / Path(name).expanduser() if name else None

    def model(self, name: str, place: Place) -> Model:
        if name not in self.keys.models:
            fix = suggest(name, self.keys.models)
            raise self.settings.error(place, f"there is no [models.{name}]. {fix}")
        return self.keys.models[name]

    def items(self, task: Task) -> Iterator[Item]:
        return task.items(self.folder, self.keys.language, self.keys.seed)

    def check_ready(self, models: list[Model], overlook: str = "") -> None:
        """Refuses a model in use that lacks its key or its extra, but for one setting's fault."""
        for name, model in self.keys.models.items():
            if model in models and (fault := model.unready()) and fault[0] != overlook:
                raise self.settings.error(["models", name, fault[0]], fault[1])

    def check_prices(self, models: list[Model]) -> None:
        for name, model in self.keys.models.items():
            if self.keys.budget and model in models and not model.priced:
                fix = "the budget needs input_price and output_price here. Write 0 if it is free."
                raise self.settings.error(["models", name], fix)

    def _check_tasks(self) -> None:
        labels = set()
        for at, task in enumerate(self.keys.tasks):
            if task.name not in TASKS and not task.path:
                message = f'unknown task "{task.name}". {suggest(task.name or "", TASKS)}'
                raise self.settings.error(["tasks", at, "name"], message)
            if task.label in labels:
                message = f'there are two tasks "{task.label}". Merge them, or name them apart.'
                raise self.settings.error(["tasks", at], message)
            labels.add(task.label)
