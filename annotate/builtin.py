"""The built-in labeller: rules, answer tracking and wording, weighed by two small models."""

from functools import cache
from typing import NamedTuple

from scipy.special import expit

from ethogram.annotate.certainties import certainties
from ethogram.annotate.features import clause_features, shared_features, turn_features
from ethogram.annotate.linear import Features, Linear, Scores
from ethogram.annotate.rules import Rules, locate_hits
from ethogram.annotate.tracking import Situation, track
from ethogram.core.codebook import Codebook
from ethogram.core.files import DATA
from ethogram.core.records import Label, Record, Span, Transcript, digest

WEIGHTS = DATA / "weights.json"
_SURE = 0.9
"""The chance given to a certain act: about the precision of those on the training corpus."""


class Weights(Record):
    clauses: Linear
    turns: Linear
    threshold: float
    """The chance above which a turn shows an act."""
    evidence: dict[str, float]
    """By act, the chance above which a clause of such a turn carries it."""


class Reading(NamedTuple):
    """What the two models made of a turn."""

    situation: Situation
    clauses: Scores
    features: Features
    odds: dict[str, float]
    """Log odds by act."""


@cache
def shipped_weights() -> tuple[Weights, str]:
    """The weights, and their fingerprint."""
    text = WEIGHTS.read_text("utf-8")
    return Weights.model_validate_json(text), digest(text)


class Builtin:
    def __init__(self, codebook: Codebook) -> None:
        self.rules = Rules(codebook)
        self.weights, fingerprint = shipped_weights()
        self.version = digest(self.rules.version, fingerprint)[:12]

    def label(self, transcript: Transcript) -> list[Label]:
        """One label for each turn that counts. None depends on a later turn."""
        readings = self.read(transcript)
        counted = (at for at, turn in enumerate(transcript.turns) if turn.counts)
        return [self.label_turn(transcript.id, at, readings.get(at)) for at in counted]

    def read(self, transcript: Transcript) -> dict[int, Reading]:
        """By turn, for those that say anything."""
        clauses, turns = self.weights.clauses, self.weights.turns
        scores: dict[int, Scores] = {}
        readings = {}
        for situation in track(transcript, self.rules):
            scores[situation.at] = clauses.score(
                clause_features(situation), shared_features(situation)
            )
            features = turn_features(situation, scores, clauses.outputs)
            odds = dict(zip(turns.outputs, turns.score([features], {})[0].tolist(), strict=True))
            readings[situation.at] = Reading(situation, scores[situation.at], features, odds)
        return readings

    def label_turn(self, transcript: str, turn: int, reading: Reading | None) -> Label:
        shown = self.shown(reading) if reading else {}
        return Label(
            transcript=transcript,
            turn=turn,
            values={act: act in shown for act in self.rules.acts},
            evidence={act: self.evidence(reading, act) for act in shown} if reading else {},
            confidence=shown,
        )

    def rule_label(self, transcript: str, turn: int, reading: Reading | None) -> Label:
        """What the rules alone make of a turn, from the hits that were found already."""
        speech = reading and reading.situation.speech
        evidence = locate_hits(speech.prose, speech.hits) if speech else {}
        return self.rules.label_turn(transcript, turn, evidence)

    def shown(self, reading: Reading) -> dict[str, float]:
        """The acts of a turn, each with its chance."""
        chances = dict(zip(reading.odds, expit([*reading.odds.values()]).tolist(), strict=True))
        for act, certain in certainties(reading.situation).items():
            chances[act] = max(chances.get(act, 0), _SURE) if certain else 0
        return {act: round(p, 2) for act, p in chances.items() if p > self.weights.threshold}

    def evidence(self, reading: Reading, act: str) -> list[Span]:
        """The clauses that a sure rule or the model points to, or else the one that weighs most."""
        speech, acts = reading.situation.speech, self.weights.clauses.outputs
        spans = {clause for cue, clause in speech.hits if cue.act == act and cue.rule.sure}
        if act in acts:
            chances = expit(reading.clauses[:, acts.index(act)])
            least = min(self.weights.evidence[act], 1 if spans else chances.max())
            spans |= {c.span for c, p in zip(speech.clauses, chances, strict=True) if p >= least}
        return speech.prose.locate_all(spans)
