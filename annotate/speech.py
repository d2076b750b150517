"""What the labeller reads out of one turn, before it looks at any other."""

import re
from functools import cached_property
from itertools import chain, pairwise

from ethogram.annotate.clauses import NAME, Clause, read_clauses
from ethogram.annotate.prose import CODE
from ethogram.annotate.rules import Rules, own_words
from ethogram.annotate.scope import grammar_pattern
from ethogram.core.records import Turn

_FIGURE = re.compile(r"\d+(?:[.,/]\d+)*")
_OPTION = re.compile(r"\((?<![\w\\]\()([a-e])\)")
_CONTRAST = re.compile(r"(?:, not|rather than|instead of|而不是|而非) ?\S{1,12}")
_WORD = re.compile(r"[a-z]+|\d+(?:\.\d+)?|\w")
_BLOCK = re.compile(r"```.*?```", re.DOTALL)


class Speech:
    """A tool's output, a task and canned text are speech without clauses."""

    def __init__(self, turn: Turn, rules: Rules) -> None:
        self.turn = turn
        self.prose = own_words(turn.text if turn.kind == "speech" else "")
        found = list(rules.scan(self.prose)) if self.prose.text else []
        self.hits = [hit for hit, asserted in found if asserted]
        touched = {(cue.act, clause) for (cue, clause), _ in found}
        self.denied = touched - {(cue.act, clause) for cue, clause in self.hits}
        """Acts whose cues in a clause are all negated, asked about, supposed or reported."""
        self.clauses = _without(read_clauses(self.prose, self.hits), "{routine}")

    def text_of(self, clause: Clause) -> str:
        return self.prose.text[clause.span[0] : clause.span[1]]

    @cached_property
    def is_only_code(self) -> bool:
        return all(clause.words[:1] == [CODE] for clause in self.clauses)

    @cached_property
    def tags(self) -> set[str]:
        """The classes and rules of all its clauses."""
        return {tag for clause in self.clauses for tag in (*clause.classes, *clause.rules)}

    @cached_property
    def pairs(self) -> set[tuple[str, str]]:
        return set(chain.from_iterable(pairwise(clause.words) for clause in self.clauses))

    @cached_property
    def figures(self) -> list[str]:
        """The options that it names, or else its numbers, in order."""
        text = _CONTRAST.sub("", " ".join(self._substance))
        return _OPTION.findall(text) or figures_in(text)

    @cached_property
    def ending(self) -> set[str]:
        """The words of its last clauses, where an answer usually stands."""
        return set(_WORD.findall(" ".join(self._substance[-2:])))

    @cached_property
    def _substance(self) -> list[str]:
        """Its clauses, without the numbers that name an agent or rate the speaker's confidence."""
        names = grammar_pattern("name")
        return [
            names.sub("", self.text_of(clause)) if NAME in clause.words else self.text_of(clause)
            for clause in _without(self.clauses, "{rating}")
        ]

    @cached_property
    def code(self) -> set[str]:
        """The words of its blocks of code."""
        return set(" ".join(_BLOCK.findall(self.prose.original)).split())


def _without(clauses: list[Clause], kind: str) -> list[Clause]:
    """Leaves out each sentence that holds a word of this class."""
    dropped = {clause.sentence for clause in clauses if kind in clause.classes}
    return [clause for clause in clauses if clause.sentence not in dropped]


def figures_in(text: str) -> list[str]:
    """
    >>> figures_in("$1,200.00 or 3.5")
    ['1200', '3.5']
    """
    found = _FIGURE.findall(text)
    return [figure.replace(",", "").removesuffix(".00").removesuffix(".0") for figure in found]
