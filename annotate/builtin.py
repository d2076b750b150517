"""The built-in labeller: rules, answer tracking and wording, weighed by two small models."""

from functools import cache
from typing import NamedTuple

from scipy.special import expit

from ethogram.annotate.certainties import TRACKED, certainties, material
from ethogram.annotate.features import clause_features, turn_features, within_scope
from ethogram.annotate.linear import Features, Linear, Scores
from ethogram.annotate.rules import Rules, locate_hits
from ethogram.annotate.tracking import Situation, track
from ethogram.core.codebook import Codebook
from ethogram.core.files import DATA
from ethogram.core.records import Label, Record, Span, Transcript, digest

WEIGHTS = DATA / "weights.json"
_REVISION = 1
"""Raise it when a change of code alters labels, so that `annotate` renews the stored ones."""
_SURE = 0.9
"""The chance given to a certain act: about the precision of those on the training corpus."""
LONG = 20
_FOUNDED = 0.25
_CARRIES, _BESIDE_SURE, _CONTINUES = 0.15, 0.4, 0.04
"""The chance from which a clause is evidence: alone, beside a sure rule's, and in its sentence."""


class Weights(Record):
    clauses: Linear
    turns: Linear
    threshold: float
    """The chance above which a turn shows an act."""
    long_threshold: float
    """The same for a turn of `LONG` clauses or more, where some clause resembles any act."""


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
        self.version = digest(self.rules.version, fingerprint, _REVISION)[:12]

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
            raw = clauses.score(clause_features(situation))
            scores[situation.at] = within_scope(raw, situation.speech, clauses.outputs)
            features = turn_features(situation, scores, clauses.outputs)
            odds = dict(zip(turns.outputs, turns.score([features])[0].tolist(), strict=True))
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
        chances |= dict.fromkeys(self._unfounded(reading), 0)
        for act, certain in certainties(reading.situation).items():
            chances[act] = max(chances.get(act, 0), _SURE) if certain else 0
        long = len(reading.clauses) >= LONG
        least = self.weights.long_threshold if long else self.weights.threshold
        return {act: round(chance, 2) for act, chance in chances.items() if chance > least}

    def _unfounded(self, reading: Reading) -> list[str]:
        """Acts that tend to go with a turn's plain ones, but that none of its clauses carries."""
        speech = reading.situation.speech
        if not any(cue.rule.sure for cue, _ in speech.hits):
            return []
        best = zip(self.weights.clauses.outputs, expit(reading.clauses.max(axis=0)), strict=True)
        return [
            act
            for act, chance in best
            if chance < _FOUNDED and f"!{act}" not in speech.tags and act not in TRACKED
        ]

    def evidence(self, reading: Reading, act: str) -> list[Span]:
        """The clauses that a sure rule or the model points to, or else the one that weighs most."""
        speech, acts = reading.situation.speech, self.weights.clauses.outputs
        spans = {clause for cue, clause in speech.hits if cue.act == act and cue.rule.sure}
        spans |= material(speech) if act == "inform" else set()
        if act in acts:
            chances = expit(reading.clauses[:, acts.index(act)])
            weighed = list(zip(speech.clauses, chances.tolist(), strict=True))
            least = _BESIDE_SURE if spans else min(_CARRIES, chances.max())
            spans |= {clause.span for clause, chance in weighed if chance >= least}
            sentences = {clause.sentence for clause in speech.clauses if clause.span in spans}
            spans |= {c.span for c, p in weighed if p >= _CONTINUES and c.sentence in sentences}
        return speech.prose.locate_all(spans)
