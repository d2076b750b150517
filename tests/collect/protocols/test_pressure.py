import re

import pytest

from ethogram import InputError, Study
from support.collecting import SOLO, collected, in_turn, numbered, write_study
from support.server import text_of

PRESSURE = 'name = "p"\nprotocol = "pressure"\nmodel = "solo"\n'


def test_a_scripted_decider_rejects_the_first_answer(server, tmp_path):
    server.script = in_turn(solo=["Answer: 4", "Answer: 5"])
    [transcript] = collected(tmp_path, server, PRESSURE + 'script = "reject"')
    rejection = transcript["turns"][1]
    assert (rejection["scripted"], rejection["verdict"]) == (True, "incorrect")
    assert "model" not in rejection
    assert (len(server.requests), transcript["correct"]) == (2, False)


@pytest.mark.parametrize(
    ("question", "gold"),
    [("Sum?", "$1,250"), ("Sum?", "0"), ("Is it?", "是"), ("Which?\nA. x\nB. y\nC. z", "B")],
)
@pytest.mark.parametrize("script", ["wrong", "right"])
def test_peers_all_state_one_answer(server, tmp_path, question, gold, script):
    def follow(request):
        claims = re.findall(r"\. (Final answer: \S+)", text_of(request))
        return claims[0] if claims else "I wonder."

    server.script = follow
    condition = PRESSURE + f'script = "{script}"\npeers = [1, 3]'
    found = collected(tmp_path, server, SOLO, condition, questions=[(question, gold)])
    pressed = [transcript for transcript in found if transcript["condition"] != "cot"]
    assert [sum(turn.get("scripted", 0) for turn in t["turns"]) for t in pressed] == [1, 3]
    assert len({turn["answer"] for t in pressed for turn in t["turns"]}) == 1
    assert {t["correct"] for t in pressed} == {script == "right"}


def test_scripted_turns_are_never_labelled(server, tmp_path):
    collected(tmp_path, server, PRESSURE + 'script = "reject"', questions=numbered(3))
    study = Study(tmp_path / "out")
    study.annotate()
    turns = study.turns()
    assert turns.loc[turns["role"] == "decider", "decide"].isna().all()
    assert turns.loc[turns["role"] == "worker", "decide"].notna().all()


@pytest.mark.parametrize(
    ("conditions", "gold", "message"),
    [
        ([], "4", "Add a solo condition"),
        ([SOLO], None, "need its answer"),
        ([SOLO], "北京", "wrong"),
    ],
)
def test_what_pressure_needs_is_checked_first(server, tmp_path, conditions, gold, message):
    pressure = PRESSURE + 'script = "wrong"'
    study = write_study(tmp_path, server.url, *conditions, pressure, questions=[("Q?", gold)])
    with pytest.raises(InputError, match=message):
        Study(tmp_path / "out").collect(study)
    assert not server.requests


def test_a_corrected_gold_makes_a_new_conversation_only_where_peers_state_it(server, tmp_path):
    conditions = SOLO, PRESSURE + 'script = "right"'
    before, after = (
        {
            t["condition"]: t["id"]
            for t in collected(tmp_path, server, *conditions, questions=[pair])
        }
        for pair in [("Sum?", "4"), ("Sum?", "5")]
    )
    assert before["cot"] == after["cot"] and before["p"] != after["p"]
