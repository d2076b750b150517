"""The word lists in data/reading, as patterns for folded text."""

import re
import tomllib

from ethogram.core.files import DATA

_REFERENCE = re.compile(r"\{([a-z_]+)\}")
_BREAK = re.compile(r"\n *| {4}")  # A long entry may be laid out over several lines.
# Looking at the first character spares a search from trying each entry of the other language.
_FORMS = {"en": r"\b(?=[a-z'])(?:%s)\b", "zh": r"(?=[^\x00-\x7f])(?:%s)", "any": "%s"}


class Words:
    """Files of named lists. An entry is a regular expression, in which `{name}` is another list.

    Entries under `en` match whole words, and those under `zh` begin with a Chinese character.
    """

    def __init__(self, *names: str) -> None:
        files = (DATA / "reading" / f"{name}.toml" for name in names)
        self.lists = tomllib.loads("\n".join(file.read_text("utf-8") for file in files))

    def compile(self, template: str) -> re.Pattern[str]:
        # With re.ASCII a Chinese character ends an English word, as in 胜者是PRO方.
        return re.compile(self._expand(template), re.ASCII)

    def _expand(self, template: str) -> str:
        return _REFERENCE.sub(lambda name: self._alternatives(name[1]), _BREAK.sub("", template))

    def _alternatives(self, name: str) -> str:
        forms = (_FORMS[key] % "|".join(entries) for key, entries in self.lists[name].items())
        return f"(?:{self._expand('|'.join(forms))})"
