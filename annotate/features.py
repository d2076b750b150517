"""The inputs of the built-in labeller's two models: one for clauses, and one for whole turns."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby, pairwise

import numpy as np
from scipy.special import expit

from ethogram.annotate.clauses import Clause
from ethogram.annotate.linear import Features, Scores
from ethogram.annotate.speech import Speech
from ethogram.annotate.tracking import Situation

_POOLS = ("best", "chance", "total", "mean", "addressed", "long", "heard", "own")
_RULED_OUT, _RIVALLED = -9.0, 1.5
_LISTENERS = {"{you}", "{opponent}", "{name}", "{other}"}


def clause_features(situation: Situation) -> Iterator[Features]:
    """For each clause its own wording and, more faintly, that of its sentence.

    The rest of the turn is left out, or any clause beside a verdict would pass for evidence.
    """
    speech = situation.speech
    clauses, answer = speech.clauses, speech.turn.answer
    moved = "changed" if "changed" in situation.features else "same"
    for place, group in groupby(clauses, key=lambda clause: clause.sentence):
        sentence = list(group)
        for clause in sentence:
            features = _damped(ngrams(clause.words), 1.0)
            for before, name in pairwise(["^", *clause.classes]):
                features[name] = features[before + name] = 0.5
            for name in clause.rules:
                features[name] = 0.7
            if len(sentence) > 1:
                features |= _damped(_neighbours(clause, sentence), 0.5)
            features["=first"] = 0.5 * (place == clauses[0].sentence)
            features["=last"] = 0.5 * (place == clauses[-1].sentence)
            if answer and answer.lower() in speech.text_of(clause):
                features[f"={moved} answer"] = 0.7
            yield features


def within_scope(scores: Scores, speech: Speech, acts: tuple[str, ...]) -> Scores:
    """Corrects the clauses' log odds by what the rules know and n-grams cannot see.

    A clause that only denies an act does not carry it, and one that surely carries an act is less
    likely to carry another for which it has no cue.
    """
    taken = {span for cue, span in speech.hits if cue.rule.sure}
    for row, clause in enumerate(speech.clauses if taken or speech.denied else ()):
        if clause.span in taken:
            scores[row] -= [_RIVALLED * (f"!{act}" not in clause.rules) for act in acts]
        scores[row, [(act, clause.span) in speech.denied for act in acts]] = _RULED_OUT
    return scores


def turn_features(
    situation: Situation, scores: Mapping[int, Scores], acts: tuple[str, ...]
) -> Features:
    """Pools the clauses' log odds, which `scores` holds by turn, for this turn and earlier ones."""
    own = scores[situation.at]
    best, chances = own.max(axis=0), expit(own)
    chance, total = 2 * expit(best), chances.sum(axis=0)
    pools = [
        np.minimum(np.maximum(best, -5), 4) / 2,
        chance,
        np.log1p(total),
        total / len(own),
        2 * chances[_addressed(situation.speech)].max(axis=0, initial=0),
        chance * min(len(own) / 40, 1),
        _strongest([scores[at] for at in situation.heard], len(acts)),
        _strongest([] if situation.own is None else [scores[situation.own]], len(acts)),
    ]
    features = dict(zip(_pool_names(acts), np.concatenate(pools).tolist(), strict=True))
    features |= {f"sure {cue.act}": 1.0 for cue, _ in situation.speech.hits if cue.rule.sure}
    tags = situation.speech.tags
    features |= dict.fromkeys(tags, 0.5 * (8 / max(len(tags), 8)) ** 0.5)
    features |= situation.features
    return features


def ngrams(words: Sequence[str]) -> set[str]:
    """
    >>> sorted(ngrams(["no", "."]))
    ['.', '. $', '^ no', 'no', 'no .']
    """
    return {*words, *map(" ".join, pairwise(["^", *words, "$"]))}


def _neighbours(clause: Clause, sentence: Sequence[Clause]) -> set[str]:
    """The clauses of a sentence that are within three of this one."""
    at = sentence.index(clause)
    near = [*sentence[max(at - 3, 0) : at], *sentence[at + 1 : at + 4]]
    return {f"~{tag}" for other in near for tag in (*other.words, *other.classes, *other.rules)}


def _addressed(speech: Speech) -> list[bool]:
    """Whether each clause's sentence mentions another agent, and not just the subject matter."""
    sentences = {c.sentence for c in speech.clauses if not _LISTENERS.isdisjoint(c.classes)}
    return [clause.sentence in sentences for clause in speech.clauses]


def _damped(names: Collection[str], weight: float) -> dict[str, float]:
    """A long clause should not outweigh a short one by its length alone."""
    return dict.fromkeys(names, weight * max(len(names), 6) ** -0.25)


def _strongest(turns: Sequence[Scores], width: int) -> Scores:
    return expit(np.concatenate(turns).max(axis=0)) if turns else np.zeros(width)


@cache
def _pool_names(acts: tuple[str, ...]) -> list[str]:
    return [f"{pool} {act}" for pool in _POOLS for act in acts]
