"""What the codebook settles outright, so that no model has a say."""

from ethogram.annotate.speech import Speech
from ethogram.annotate.tracking import Situation
from ethogram.core.codebook import builtin_codebook
from ethogram.core.records import Span

TRACKED = ("adopt", "revise")
"""Acts that a change of answer can show without a word."""
_NOT_THE_SUBJECT = {"{me}", "{you}", "{name}", "{sorry}", "{thanks}", "{asking}", "{so}"}
_FEWEST_FACTS = 3


def certainties(situation: Situation) -> dict[str, bool]:
    """Acts that a sure rule or answer tracking shows, and acts that tracking excludes."""
    facts, tags = situation.features, situation.speech.tags
    # Bare code says nothing, though it may be a script that was mended.
    silent = builtin_codebook().acts.keys() - {"revise"} if situation.speech.is_only_code else ()
    settled = dict.fromkeys(silent, False)
    if situation.own is None and not situation.heard and "!encourage" not in tags:
        settled["encourage"] = False  # With no work to go on, only words of praise can show it.
    if "after output" in facts and not situation.heard:
        settled["encourage"] = False  # "Great!" greets a tool's result, and praises nobody.
    if situation.own is None:
        # Nothing of their own is on record to give up or rework, unless they say that there is.
        settled |= {act: False for act in TRACKED if f"!{act}" not in tags}
    elif "answer taken" in facts and "adopted" in facts:
        settled |= dict.fromkeys(TRACKED, True)
    elif "answer kept" in facts and "changed" not in facts:
        settled["adopt"] = False
    elif {"answer left", "figure unheard"} <= facts.keys() and "answer taken" not in facts:
        settled["adopt"] = "!adopt" in tags
    if "verbatim" in facts:
        settled |= dict.fromkeys(TRACKED, False)
    turn = situation.speech.turn
    if "decide" in (turn.ordered or ()) and turn.verdict not in (None, "unreadable"):
        settled["decide"] = True  # The collector read a ruling in these words, and acted on it.
    if material(situation.speech):
        settled["inform"] = True
    return settled | {cue.act: True for cue, _ in situation.speech.hits if cue.rule.sure}


def material(speech: Speech) -> set[Span]:
    """The facts in a turn that was asked for some. No wording tells those from one's own work."""
    if "inform" not in (speech.turn.ordered or ()):
        return set()
    facts = {
        speech.text_of(clause)
        for clause in speech.clauses
        if len(clause.words) > 2
        and _NOT_THE_SUBJECT.isdisjoint(clause.classes)
        and all(rule.startswith("!inform") for rule in clause.rules)
    }
    if len(facts) < _FEWEST_FACTS:
        return set()
    return {clause.span for clause in speech.clauses if speech.text_of(clause) in facts}
