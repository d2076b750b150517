"""The labeller that `train` fits on a study. It corrects the built-in one and learns new acts."""

from scipy.special import expit

from ethogram.annotate.builtin import Builtin, Reading
from ethogram.annotate.clauses import Clause
from ethogram.annotate.features import ngrams
from ethogram.annotate.linear import Features, Linear
from ethogram.core.codebook import Codebook
from ethogram.core.records import Label, Labeller, Record, Span

THRESHOLD = 0.5


class Trained(Record):
    """Kept in the study as the document `trained`."""

    labeller: Labeller
    builtin: str
    """The version of the built-in labeller whose readings it weighs."""
    model: Linear


def study_features(reading: Reading) -> Features:
    speech = reading.situation.speech
    words = {gram for clause in speech.clauses for gram in _wording(clause)}
    return {
        **dict.fromkeys(words, max(len(words), 6) ** -0.25),
        **{f"@{name}": 0.3 * value for name, value in reading.situation.features.items()},
        **{f"@odds {act}": min(max(odds, -5), 5) / 3 for act, odds in reading.odds.items()},
        **{f"@sure {cue.act}": 2.0 for cue, _ in speech.hits if cue.rule.sure},
    }


def correct(
    label: Label, reading: Reading | None, model: Linear, builtin: Builtin, codebook: Codebook
) -> Label:
    """The built-in label, with the model's values for what it was fitted on."""
    chances = dict.fromkeys(model.outputs, 0.0)
    if reading:
        odds = model.score([study_features(reading)])[0]
        chances = dict(zip(model.outputs, expit(odds).round(2).tolist(), strict=True))
    values = label.values | {name: chance > THRESHOLD for name, chance in chances.items()}
    for name in chances.keys() & codebook.behaviours.keys():
        acts = codebook.behaviours[name].acts
        if values[name] != any(values.get(act) for act in acts):
            # Sheets gave only the behaviour, so nothing says which of its acts is misread.
            values = {key: value for key, value in values.items() if key not in acts}
    shown = [act for act in codebook.acts if values.get(act)]
    evidence = {act: _evidence(act, reading, model, builtin) for act in shown if reading}
    confidence = {act: chances.get(act) or label.confidence[act] for act in shown}
    update = {"values": values, "evidence": evidence, "confidence": confidence}
    return label.model_copy(update=update)


def _wording(clause: Clause) -> set[str]:
    return {*ngrams(clause.words), *clause.classes, *clause.rules}


def _evidence(act: str, reading: Reading, model: Linear, builtin: Builtin) -> list[Span]:
    """For an act that the built-in labeller cannot point to, the clauses that weigh most."""
    if spans := builtin.evidence(reading, act):
        return spans
    speech, column = reading.situation.speech, model.outputs.index(act)
    odds = model.score([dict.fromkeys(_wording(clause), 1.0) for clause in speech.clauses])
    pull = odds[:, column] - model.score([{}])[0, column]
    least = min(pull.max(), pull.max() / 2)
    weighed = zip(speech.clauses, pull, strict=True)
    return speech.prose.locate_all(clause.span for clause, weight in weighed if weight >= least)
