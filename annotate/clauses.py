"""A turn as clauses of words, with the classes of those words and the rules that they meet."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ethogram.annotate.lexicon import lexicons
from ethogram.annotate.patterns import fill, phrases
from ethogram.annotate.prose import Prose
from ethogram.annotate.rules import Hit
from ethogram.annotate.segmentation import sentence_edges, split_clauses
from ethogram.core.records import Span

NUMBER, NAME = "0", "N"
"""What stands for a number or a sum, and for a mention of an agent."""

_SUM = re.compile(r"[$(]*+\d(?:[ .,+×÷/()%$^{}-]*+\d)*+[%)]*+")
_IDENTIFIER = re.compile("_(?<=[a-z]_)[a-z0-9_]+")
# A Chinese character is a word here: pairs of them serve the model as well as jieba's words do.
_TOKEN = re.compile(r"\\?[a-z]+(?:'[a-z]+|_)?|[^\s{}]")


class Clause(NamedTuple):
    span: Span
    """In the folded text."""
    sentence: int
    words: list[str]
    classes: list[str]
    rules: list[str]
    """The act of each hit, and the act with the name of the rule."""


@dataclass(slots=True)
class _Phrase:
    classes: list[str] = field(default_factory=list)
    longer: dict[str, "_Phrase"] = field(default_factory=dict)


def read_clauses(prose: Prose, hits: Sequence[Hit]) -> list[Clause]:
    rules: defaultdict[Span, list[str]] = defaultdict(list)
    for cue, clause in hits:
        rules[clause] += [f"!{cue.act}", f"!{cue.act}.{cue.name}"]
    text = prose.text
    return [
        Clause(span, place, *_classify(_tokenize(text[span[0] : span[1]])), rules.get(span, []))
        for place, edges in enumerate(pairwise(sentence_edges(text)))
        for span in split_clauses(text, *edges)
    ]


def _tokenize(text: str) -> list[str]:
    """
    >>> _tokenize("data_expert, 3 × 4 = 12元")
    ['N', ',', '0', '=', '0', '元']
    """
    if "_" not in text:
        return _TOKEN.findall(_SUM.sub(NUMBER, text))
    tokens = _TOKEN.findall(_SUM.sub(NUMBER, _IDENTIFIER.sub("_ ", text)))
    return [NAME if token[-1] == "_" and len(token) > 1 else token for token in tokens]


def _classify(tokens: list[str]) -> tuple[list[str], list[str]]:
    """The words with names masked, and the classes of the longest known phrases among them."""
    first_words = _known_phrases().longer
    classes: list[str] = []
    names: list[slice] = []
    end = 0
    for start, token in enumerate(tokens):
        if start < end or token not in first_words:
            continue
        phrase, found, at = first_words.get(token), [], start + 1
        while phrase:
            if phrase.classes:
                found, end = phrase.classes, at
            phrase = phrase.longer.get(tokens[at]) if at < len(tokens) else None
            at += 1
        classes += found
        if "{name}" in found:
            names.append(slice(start, end))
    for name in reversed(names):
        tokens[name] = [NAME]
    return tokens, classes


@cache
def _known_phrases() -> _Phrase:
    root = _Phrase()
    for lexicon in lexicons():
        for name, pattern in lexicon.classes.items():
            for text in phrases(fill(pattern, lexicon.classes)):
                phrase = root
                for token in _tokenize(text.strip("^$").replace("#", NUMBER).replace("@", NAME)):
                    phrase = phrase.longer.setdefault(token, _Phrase())
                phrase.classes = sorted({*phrase.classes, f"{{{name}}}"})
    return root
