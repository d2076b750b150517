"""What the codebook settles outright, so that no model has a say."""

from ethogram.annotate.tracking import Situation


def certainties(situation: Situation) -> dict[str, bool]:
    """Acts that a sure rule or answer tracking shows, and acts that tracking excludes."""
    facts, tags = situation.features, situation.speech.tags
    settled = {}
    if situation.own is None:
        # Nothing of their own is on record to give up or rework, unless they say that there is.
        settled |= {act: False for act in ("adopt", "revise") if f"!{act}" not in tags}
    elif "answer taken" in facts and "adopted" in facts:
        settled |= {"adopt": True, "revise": True}
    elif "answer kept" in facts and "changed" not in facts:
        settled["adopt"] = False
    return settled | {cue.act: True for cue, _ in situation.speech.hits if cue.rule.sure}
