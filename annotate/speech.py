"""What the labeller reads out of one turn, before it looks at any other."""

import re
from functools import cached_property
from itertools import pairwise

from ethogram.annotate.rules import Rules, own_words
from ethogram.annotate.wording import Clause, read_clauses
from ethogram.core.records import Turn

_FIGURE = re.compile(r"\d+(?:[.,/]\d+)*")
_BLOCK = re.compile(r"```.*?```", re.DOTALL)


class Speech:
    """A tool's output, a task and canned text are speech without clauses."""

    def __init__(self, turn: Turn, rules: Rules) -> None:
        self.turn = turn
        self.prose = own_words(turn.text if turn.kind == "speech" else "")
        self.hits = rules.hits(self.prose)
        self.clauses = read_clauses(self.prose, self.hits)

    def text_of(self, clause: Clause) -> str:
        return self.prose.text[clause.span[0] : clause.span[1]]

    @cached_property
    def tags(self) -> set[str]:
        """The classes and rules of all its clauses."""
        return {tag for clause in self.clauses for tag in (*clause.classes, *clause.rules)}

    @cached_property
    def pairs(self) -> set[tuple[str, str]]:
        return {pair for clause in self.clauses for pair in pairwise(clause.words)}

    @cached_property
    def figures(self) -> list[str]:
        """Its numbers in order, but for those that rate the speaker's confidence."""
        rated = {clause.sentence for clause in self.clauses if "{rating}" in clause.classes}
        text = " ".join(self.text_of(c) for c in self.clauses if c.sentence not in rated)
        return [_plain(figure) for figure in _FIGURE.findall(text)]

    @cached_property
    def code(self) -> set[str]:
        """The words of its blocks of code."""
        return set(" ".join(_BLOCK.findall(self.prose.original)).split())


def _plain(figure: str) -> str:
    return figure.replace(",", "").removesuffix(".00").removesuffix(".0")
