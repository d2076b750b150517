"""The report's words in one language. They are data, in `data/report/`."""

from collections.abc import Iterable
from string import Formatter
from typing import Any

from ethogram.analyze.estimators.estimates import Reason
from ethogram.analyze.questions.answers import Sentence
from ethogram.core.codebook import Act, Behaviour, Codebook
from ethogram.core.errors import InputError
from ethogram.core.files import DATA, read_data

FOLDER = DATA / "report"
LANGUAGES = ("en", "zh")
_REASONS = {reason.value: reason.name.lower() for reason in Reason}


class Wording(Formatter):
    """Fills in sentences. The formats after a colon are listed at the top of `en.toml`."""

    def __init__(self, language: str, codebook: Codebook) -> None:
        self.language = language.strip().lower().replace("_", "-").partition("-")[0]
        if self.language not in LANGUAGES:
            raise InputError(f'--language: there is no report in "{language}". Choose en or zh.')
        self.codebook = codebook
        self.texts = read_data(f"report/{self.language}")
        own: dict[str, Act | Behaviour] = {**codebook.acts, **codebook.behaviours}
        translated = {name: entry.zh or name for name, entry in own.items()}
        self._own = translated if self.language == "zh" else {name: name for name in own}

    def __call__(self, key: str, /, **values: object) -> str:
        return self.sentence(Sentence(key, values))

    def sentence(self, sentence: Sentence) -> str:
        group, _, name = sentence.key.partition(".")
        return self.vformat(self.texts[group][name], (), sentence.values)

    def term(self, name: object) -> str:
        """An act, role, measure or note in this language. A user's own name stays as it is."""
        if name in _REASONS:
            return str(self.texts["reason"].get(_REASONS[str(name)], name))
        return self._own.get(str(name)) or str(self.texts["term"].get(name, name))

    def join(self, parts: Iterable[str], separator: str = "list") -> str:
        return self(f"separator.{separator}").join(parts)

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Sentence):
            return self.sentence(value)
        if isinstance(value, list):
            return self.join(
                (self.format_field(part, "") for part in value), format_spec or "clause"
            )
        if "|" in format_spec:
            return f"{int(value):,} {format_spec.split('|')[int(value != 1)]}"
        match format_spec:
            case "terms":
                return self.join(map(self.term, value.split(", ")))
            case "term":
                return self.term(value)
            case "n":
                return f"{int(value):,}"
            case "pct":
                return f"{value:.1%}"
            case "points":
                return _signed(100 * value, 1)
            case "size":
                return f"{100 * abs(value):.1f}"
            case "r":
                return _signed(value, 2).removeprefix("+")
            case "p":
                return "p < 0.001" if value < 0.001 else f"p = {_probability(value)}"
        return format(value, format_spec)


def _signed(value: float, digits: int) -> str:
    return f"{value:+z.{digits}f}".replace("-", "−")


def _probability(p: float) -> str:
    """Near 0.05, with enough digits to show which side it is on.

    >>> _probability(0.0502), _probability(0.0382), _probability(0.8642)
    ('0.0502', '0.038', '0.86')
    """
    return f"{p:.4f}" if round(p, 3) == 0.05 else f"{p:.3f}" if p < 0.1 else f"{p:.2f}"
