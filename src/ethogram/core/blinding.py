"""What a judge or a coder may see of a transcript: no model, condition or hidden reasoning."""

import re
from collections.abc import Iterable
from functools import cache

from ethogram.core.files import read_data
from ethogram.core.reasoning import reasoning_spans, split_reasoning
from ethogram.core.records import Transcript

STAND_IN = re.compile(r"Speaker \d+|\[model\]")
_SHORTEST = 4
"""A shorter name, such as "A", is more often an ordinary word or an answer when met in a text."""


def _any_of(names: Iterable[str]) -> str:
    """A pattern for whole names, however their parts are joined. A number may follow a word."""
    parts = (re.findall(r"[^\W_]+", name) for name in sorted(names, key=lambda n: (-len(n), n)))
    spelled = [r"[\W_]{0,3}".join(words) for words in parts if words]
    # Chinese has no word boundaries, so only Latin letters and digits need one.
    start, end = r"(?:(?<![a-z])|(?![a-z]))", r"(?:(?<![a-z])|(?![a-z]))(?:(?<!\d)|(?!\d))"
    return f"{start}(?:{'|'.join(spelled)}){end}" if spelled else "(?!)"


@cache
def _families() -> re.Pattern[str]:
    listed = read_data("judge/model_names")["families"]
    return re.compile(_any_of(listed), re.IGNORECASE)


@cache
def _naming(names: frozenset[str]) -> re.Pattern[str]:
    return re.compile(_any_of(names), re.IGNORECASE)


def _words(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name)


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


class Blind:
    """Renames each speaker who is named after a model or a condition, in the text too.

    `conditions` are all of the study's, so that being renamed is itself no sign of one.
    """

    def __init__(self, transcript: Transcript, conditions: frozenset[str]) -> None:
        speakers = list(dict.fromkeys(turn.speaker for turn in transcript.turns))
        models = frozenset(turn.model for turn in transcript.turns if turn.model)
        telling = _families(), _naming(models), _naming(conditions), STAND_IN
        self._speakers = {
            name: f"Speaker {number}"
            for number, name in enumerate(speakers, 1)
            if any(pattern.search(f"{name}\n{_words(name)}") for pattern in telling)
        }
        named = [name for name in self._speakers if len(name) >= _SHORTEST]
        self._addressed = {_key(name): self._speakers[name] for name in named}
        families = _families().findall(" ".join([*speakers, *models]))
        ids = [model for model in models if len(model) >= _SHORTEST and not model.isalpha()]
        version = r"(?:[-:.]?\d[a-z\d]{0,12}){0,4}"
        pattern = f"{_any_of([*named, *ids])}|{_any_of(set(families))}{version}"
        self._mention = re.compile(pattern, re.IGNORECASE) if named or ids or families else None

    def speaker(self, name: str) -> str:
        return self._speakers.get(name, name)

    def text(self, text: str) -> str:
        said = split_reasoning(text)[0].strip()
        if self._mention is None:
            return said
        return self._mention.sub(lambda name: self._addressed.get(_key(name[0]), "[model]"), said)

    def blanked(self, text: str) -> str:
        """The text with spaces in place of all that `text` hides, so that offsets hold."""
        letters = list(text)
        mentions = [name.span() for name in self._mention.finditer(text)] if self._mention else []
        for start, end in reasoning_spans(text) + mentions:
            letters[start:end] = " " * (end - start)
        return "".join(letters)
