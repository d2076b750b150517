"""Small studies, and a scripted judge's replies."""

import json

from ethogram import Study
from ethogram.core.codebook import study_codebook
from ethogram.core.records import Item, Transcript, Turn
from ethogram.core.store import open_store
from support.server import completion


def talk(name, *turns, **fields):
    """A turn is a `Turn`, or its text alone; then Ann and Bo take turns."""
    made = [
        Turn(speaker=("Ann", "Bo")[at % 2], text=turn) if isinstance(turn, str) else turn
        for at, turn in enumerate(turns)
    ]
    fields = {"item": Item(id=name, question="How many eggs?"), "condition": "plain"} | fields
    return Transcript(id=name, turns=made, **fields)


def make_study(folder, *transcripts):
    with open_store(folder / "study", create=True) as store:
        store.put_transcripts(transcripts)
    return Study(folder / "study")


def labels_of(study, name="judge:j"):
    with open_store(study.dir) as store:
        found = [one for one in store.labellers(study_codebook(store).version) if one.name == name]
        return {
            (transcript.id, turn): label
            for transcript, labels in store.labelled(found)
            for turn, label in labels.get(name, {}).items()
        }


def turn_of(request):
    """The text that a request asks about."""
    own = request["messages"][-1]["content"]
    return own.rpartition("<turn ")[2].partition("\n")[2].partition("\n</turn>")[0]


def acts(**quotes):
    return json.dumps({"acts": [{"act": act, "quote": quote} for act, quote in quotes.items()]})


def finds_praise(request):
    return acts(encourage="Bravo") if "Bravo" in turn_of(request) else acts()


def result_line(line, text):
    response = {"status_code": 200, "body": completion(text).body}
    return {"custom_id": line["custom_id"], "response": response, "error": None}
