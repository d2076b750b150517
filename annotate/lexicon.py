"""The lexicons in `data/lexicons`, joined with the cues of a user's codebook."""

import re
from functools import cache, cached_property
from typing import Literal

from pydantic import Field

from ethogram.annotate.folding import fold_phrase
from ethogram.annotate.patterns import alternatives, compile_pattern, compile_phrase, fill, triggers
from ethogram.core.codebook import Codebook
from ethogram.core.files import DATA
from ethogram.core.records import Record
from ethogram.core.settings import Settings

Scope = Literal["negation", "question", "condition"]


class Rule(Record):
    cues: list[str]
    sure: bool = False
    """A hit settles the act. Otherwise the built-in labeller weighs it."""
    brief: bool = False
    """It holds only in a short turn, whose words can be about nothing but the listener."""
    despite: list[Scope] = Field(default_factory=list)
    """Where a cue still counts, such as a request that is put as a question."""
    unless: str = ""
    """A pattern that cancels a hit in the same clause."""


class Lexicon(Record):
    classes: dict[str, str]
    """Patterns that cues name as `{class}`. Both languages use the same names."""
    grammar: dict[str, str]
    """Patterns that limit a cue's scope, or that mark text which nobody said."""
    rules: dict[str, dict[str, Rule]]
    """By act, then by a name that says which way of showing the act it finds."""


class Cue:
    """One pattern of a rule. Most never meet a candidate, so each is compiled on first use."""

    def __init__(self, act: str, name: str, rule: Rule, source: str) -> None:
        self.act, self.name, self.rule, self.source = act, name, rule, source

    @cached_property
    def triggers(self) -> list[set[str]]:
        return triggers(self.source)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return compile_pattern(self.source)

    @cached_property
    def guard(self) -> re.Pattern[str]:
        """Finds the second rarest triggers, which is far quicker than trying the pattern."""
        second = self.triggers[1] if len(self.triggers) > 1 else ()
        return re.compile("|".join(map(re.escape, second)))


class OwnCue(Cue):
    """A phrase from a user's codebook."""

    @cached_property
    def triggers(self) -> list[set[str]]:
        return [{self.source}]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return compile_phrase(self.source)


@cache
def lexicons() -> list[Lexicon]:
    return [Settings(path).parse(Lexicon) for path in sorted((DATA / "lexicons").glob("*.toml"))]


def grammar(name: str) -> str:
    """One pattern for both languages, since a turn may mix them."""
    return "|".join(fill(lexicon.grammar[name], lexicon.classes) for lexicon in lexicons())


def cues_of(codebook: Codebook) -> list[Cue]:
    cues = []
    for lexicon in lexicons():
        for act, rules in lexicon.rules.items():
            for name, rule in rules.items():
                filled = rule.model_copy(update={"unless": fill(rule.unless, lexicon.classes)})
                pattern = fill("|".join(rule.cues), lexicon.classes)
                cues += [Cue(act, name, filled, source) for source in alternatives(pattern)]
    # An act that the lexicons only know as a statement is not shown by a question about it.
    stated = {cue.act for cue in cues} - {cue.act for cue in cues if "question" in cue.rule.despite}
    for act, entry in codebook.acts.items():
        rule = Rule(cues=entry.cues, sure=True, despite=[] if act in stated else ["question"])
        cues += [OwnCue(act, "own", rule, fold_phrase(cue)) for cue in entry.cues]
    return cues
