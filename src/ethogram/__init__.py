"""Collect, label and analyze the behaviour of teams of language models."""

from importlib import import_module
from typing import TYPE_CHECKING

from ethogram.core.errors import EthogramError, InputError

if TYPE_CHECKING:
    from ethogram.core.answers import extract_answer
    from ethogram.core.result import Result
    from ethogram.core.verdicts import read_verdict
    from ethogram.study import Study

__all__ = ["EthogramError", "InputError", "Result", "Study", "extract_answer", "read_verdict"]

# Imported on first use, so that `ethogram --help` need not wait for them.
_HOMES = {
    "Result": "ethogram.core.result",
    "Study": "ethogram.study",
    "extract_answer": "ethogram.core.answers",
    "read_verdict": "ethogram.core.verdicts",
}


def __getattr__(name: str) -> object:
    if name == "__version__":
        return import_module("importlib.metadata").version("ethogram")
    if name not in _HOMES:
        raise AttributeError(f"module 'ethogram' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
