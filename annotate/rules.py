"""Finding the lexicons' cues in a turn. Only sentences that hold a trigger are looked at."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick, Implementation

from ethogram.annotate.lexicon import Cue, cues_of, lexicons
from ethogram.annotate.prose import Prose
from ethogram.annotate.scope import grammar_pattern, is_asserted, is_meant
from ethogram.annotate.segmentation import sentence_edges, split_clauses
from ethogram.core.codebook import Codebook
from ethogram.core.records import Label, Span, Transcript, digest

BRIEF = 120
"""The most characters in a short turn."""
_SILENCE = Prose("")
_LETTER = re.compile("[a-z]")


class Hit(NamedTuple):
    cue: Cue
    clause: Span
    """In the folded text."""


class Rules:
    def __init__(self, codebook: Codebook) -> None:
        cues = cues_of(codebook)
        self.acts = [act for act in codebook.acts if act in {cue.act for cue in cues}]
        """Those that have cues. Any other is unknown to the rules."""
        own = {act: entry.cues for act, entry in codebook.acts.items() if entry.cues}
        self.version = digest([lexicon.plain() for lexicon in lexicons()], own)[:12]
        by_trigger: defaultdict[str, dict[Cue, None]] = defaultdict(dict)
        for cue in cues:
            for trigger in filter(None, cue.triggers[0]):
                by_trigger[trigger][cue] = None
        self._finder = AhoCorasick(by_trigger, implementation=Implementation.DFA)
        self._triggers = [(bool(_LETTER.search(text)), cues) for text, cues in by_trigger.items()]
        """In the finder's order: whether it could be part of an English word, and its cues."""

    def label(self, transcript: Transcript) -> list[Label]:
        """One label for each turn that counts, from the cues alone."""
        labels = []
        for at, turn in enumerate(transcript.turns):
            if turn.counts:
                prose = own_words(turn.text)
                evidence = locate_hits(prose, self.hits(prose))
                labels.append(self.label_turn(transcript.id, at, evidence))
        return labels

    def label_turn(self, transcript: str, turn: int, evidence: dict[str, list[Span]]) -> Label:
        values = {act: act in evidence for act in self.acts}
        return Label(transcript=transcript, turn=turn, values=values, evidence=evidence)

    def hits(self, prose: Prose) -> list[Hit]:
        """One for each clause that an asserted cue touches."""
        return [hit for hit, asserted in self.scan(prose) if asserted]

    def scan(self, prose: Prose) -> Iterator[tuple[Hit, bool]]:
        """Each clause that a cue touches, and whether the speaker asserts the cue."""
        text = prose.text
        brief = len(text) <= BRIEF
        for (start, end), cues in self._candidates(text).items():
            sentence = text[start:end]
            for cue in cues:
                if (brief or not cue.rule.brief) and cue.guard.search(sentence):
                    for match in cue.pattern.finditer(sentence):
                        yield from _hits(cue, match, start)

    def _candidates(self, text: str) -> dict[Span, dict[Cue, None]]:
        edges: Sequence[int] = ()
        candidates: defaultdict[Span, dict[Cue, None]] = defaultdict(dict)
        for trigger, start, end in self._finder.find_matches_as_indexes(text, overlapping=True):
            english, cues = self._triggers[trigger]
            if not (english and (_inside_word(text, end) or _inside_word(text, start))):
                edges = edges or sentence_edges(text)
                candidates[edges[bisect(edges, start) - 1], edges[bisect(edges, end - 1)]] |= cues
        return candidates


def locate_hits(prose: Prose, hits: Sequence[Hit]) -> dict[str, list[Span]]:
    """By act, where its clauses stand in the original text."""
    clauses: defaultdict[str, set[Span]] = defaultdict(set)
    for cue, clause in hits:
        clauses[cue.act].add(clause)
    return {act: prose.locate_all(found) for act, found in clauses.items()}


def own_words(text: str) -> Prose:
    """A turn's prose. Tool output and canned text that were logged as speech have none."""
    canned = grammar_pattern("canned").match(text[:100].lstrip().lower())
    return _SILENCE if canned or not text else Prose(text)


def _hits(cue: Cue, match: re.Match[str], offset: int) -> Iterator[tuple[Hit, bool]]:
    """`match` is of the sentence that starts at `offset`."""
    start, end = match.span()
    touched = [clause for clause in _clauses(match.string) if clause[0] < end and start < clause[1]]
    if touched and is_meant(cue.rule, match, span := (touched[0][0], touched[-1][1])):
        asserted = is_asserted(cue.rule, match, span)
        yield from ((Hit(cue, (offset + a, offset + b)), asserted) for a, b in touched)


def _inside_word(text: str, at: int) -> bool:
    return 0 < at < len(text) and "a" <= text[at - 1] <= "z" and "a" <= text[at] <= "z"


@lru_cache(maxsize=1)  # A sentence's cues are tried one after another.
def _clauses(sentence: str) -> Sequence[Span]:
    return split_clauses(sentence, 0, len(sentence))
