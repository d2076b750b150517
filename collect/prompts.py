"""The wording that agents are given, in one language, with a condition's replacements."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from ethogram.core.files import read_data
from ethogram.core.records import AnswerKind, Record

_SPELLINGS = {"zh": "zh(-cn|-sg|-hans)?", "zh-Hant": "zh-(hant|tw|hk)", "en": "en(-us|-gb)?"}


def _language(typed: object) -> object:
    tag = str(typed).lower().replace("_", "-")
    return next((ours for ours, usual in _SPELLINGS.items() if re.fullmatch(usual, tag)), typed)


Language = Annotated[Literal["en", "zh", "zh-Hant"], BeforeValidator(_language)]
FRAMES = ("question", "heard", "format_number", "format_boolean", "format_choice", "format_text")
PLACEHOLDER = re.compile(r"\{([a-z]+)\}")


class Replacement(Record):
    """A user's prompt. Unless it declares its `orders`, no act is said to emerge under it."""

    text: str
    orders: list[str] | None = None

    @model_validator(mode="before")
    @classmethod
    def _bare_text(cls, given: object) -> object:
        return {"text": given} if isinstance(given, str) else given


class Prompt(Record):
    text: str
    orders: list[str] | None = Field(default_factory=list)
    step: str = ""
    answers: bool = False


@dataclass(frozen=True)
class Wording:
    names: Mapping[str, str]
    words: Mapping[str, str]
    prompts: Mapping[str, Prompt]

    def text(self, prompt: str, values: Mapping[str, str]) -> str:
        """Fills in one pass, so braces in a question, and LaTeX in a prompt, stay as they are."""
        filled = PLACEHOLDER.sub(lambda m: values.get(m[1], m[0]), self.prompts[prompt].text)
        return filled.strip()

    def answer_format(self, kind: AnswerKind | None) -> str:
        return self.prompts[f"format_{kind}"].text if kind else ""

    def orders(self, *prompts: str) -> list[str] | None:
        declared = [self.prompts[name].orders for name in prompts]
        return (
            None if None in declared else sorted({act for acts in declared for act in acts or []})
        )


@cache
def _read(name: str) -> dict[str, Any]:
    return read_data(f"prompts/{name}")


def load_wording(language: Language, replacements: Mapping[str, Replacement]) -> Wording:
    file = _read(language)
    prompts = {
        name: Prompt(text=file["prompts"][name], **duty) for name, duty in _read("duties").items()
    }
    for name, own in replacements.items():
        prompts[name] = prompts[name].model_copy(update=dict(own))
    return Wording(file["names"], file["words"], prompts)
