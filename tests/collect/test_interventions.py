import pytest

from ethogram import Study
from support.collecting import TEAM, collected, numbered
from support.server import text_of

ADVICE, PRAISE = "You should add the thousand first.", "Believe in yourself!"
FILLER = "I read it on this fine morning, over a cup of tea in the garden."
MUTE = 'name = "{0}"\norigin = "team"\nmute = ["{0}"]'


def needs_advice(request):
    """A worker that is right only once it has heard the advice, or on item 0."""
    text = text_of(request)
    number = int(text.split("What is ")[1].split()[0])
    right = f"Final answer: {number + 1000}"
    if request["model"] == "assistant":
        return "Sums of whole numbers."
    if request["model"] == "worker":
        return right if ADVICE in text or number == 0 else "Final answer: 7"
    if "APPROVE" not in request["messages"][-1]["content"] and right not in text:
        return f"INCORRECT. {FILLER} {ADVICE} {PRAISE}"
    return "CORRECT"


def by_condition(found):
    return {
        name: [t for t in found if t["condition"] == name]
        for name in {t["condition"] for t in found}
    }


def test_muting_advice_removes_the_gain_and_muting_praise_does_not(server, tmp_path):
    server.script = needs_advice
    conditions = TEAM, MUTE.format("advise"), MUTE.format("encourage")
    found = by_condition(collected(tmp_path, server, *conditions, questions=numbered(10)))
    muted, control = found["advise"][1], found["advise control"][1]
    assert muted["fork"]["turn"] == control["fork"]["turn"] == 3
    assert muted["turns"][:3] == found["team"][1]["turns"][:3]
    turn = muted["turns"][3]
    assert ADVICE in turn["text"] and ADVICE not in turn["heard"] and PRAISE in turn["heard"]
    placebo = control["turns"][3]["heard"]
    assert ADVICE in placebo and abs(len(placebo) - len(turn["heard"])) < 10
    assert found["advise"][0]["fork"].get("turn") is None
    assert found["advise"][0]["turns"] == found["team"][0]["turns"]

    study = Study(tmp_path / "out")
    study.annotate()
    effects = study.analyze().tables["effects"].set_index("condition")
    assert effects["difference"].to_dict() == pytest.approx({"advise": -0.9, "encourage": 0})


def test_shared_turns_cost_no_call(server, tmp_path):
    server.script = needs_advice
    collected(tmp_path, server, TEAM, questions=numbered(2))
    before = len(server.requests)
    collected(tmp_path, server, TEAM, MUTE.format("encourage"), questions=numbered(2))
    assert sorted(r["model"] for r in server.requests[before:]) == ["decider"] * 2 + ["worker"] * 2


def test_the_verdict_still_acts_when_nothing_is_heard(server, tmp_path):
    server.script = needs_advice
    conditions = TEAM, MUTE.format("leadership") + '\nrole = "decider"'
    muted = by_condition(collected(tmp_path, server, *conditions, questions=numbered(2)))[
        "leadership"
    ][1]
    assert muted["turns"][3]["heard"] == FILLER
    assert [turn["role"] for turn in muted["turns"]].count("worker") == 3


def test_muting_another_role_touches_nothing(server, tmp_path):
    server.script = needs_advice
    conditions = TEAM, MUTE.format("advise") + '\nrole = "worker"'
    found = by_condition(collected(tmp_path, server, *conditions, questions=numbered(2)))
    assert [t["fork"].get("turn") for t in found["advise"]] == [None, None]


def test_say_adds_a_sentence_to_each_condition_of_the_origin(server, tmp_path):
    server.script = needs_advice
    say = 'name = "cheer"\norigin = "team"\nsay = "相信你自己"\nrole = "decider"'
    conditions = TEAM + "\ntemperature = [0.5, 0.9]", say
    found = by_condition(collected(tmp_path, server, *conditions, questions=numbered(2)))
    assert len(found) == 6
    turn = found["cheer temperature=0.9"][1]["turns"][3]
    assert turn["heard"] == turn["text"] + "\n相信你自己"
    assert not any("heard" in t for t in found["cheer temperature=0.9 control"][1]["turns"])
    assert sum("相信你自己" in text_of(request) for request in server.requests) == 2
