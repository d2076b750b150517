import pytest

from support.collecting import asked, collected, in_turn, numbered
from support.server import text_of

DEBATE = 'name = "d"\nprotocol = "debate"\nmodels = { pro = "pro", con = "con", judge = "judge" }\n'
SPEECHES = {"pro": ["FOR. Final answer: 5"], "con": ["AGAINST. Final answer: 4"]}


def test_sides_argue_unseen_and_the_winners_answer_counts(server, tmp_path):
    server.script = in_turn(**SPEECHES, judge=["WINNER=CON\nCONFIDENCE=0.8"])
    [transcript] = collected(tmp_path, server, DEBATE)
    assert "AGAINST" not in text_of(asked(server, "pro")[0])
    assert "FOR." not in text_of(asked(server, "con")[0])
    assert (transcript["answer"], transcript["correct"]) == ("4", True)
    assert transcript["debate"]["defended"] == {"pro": "5", "con": "4"}
    assert transcript["debate"]["rulings"][0]["confidence"] == 0.8
    assert not transcript["debate"].get("flagged")


def test_the_order_is_drawn_from_the_seed_and_recorded(server, tmp_path):
    def first_speaker_wins(request):
        if request["model"] != "judge":
            return SPEECHES[request["model"]][0]
        text = text_of(request)
        return "WINNER=PRO" if text.index("FOR.") < text.index("AGAINST.") else "WINNER=CON"

    server.script = first_speaker_wins
    runs = []
    for name, seed in [("a", 1), ("b", 1), ("c", 2)]:
        (tmp_path / name).mkdir()
        options = {"questions": numbered(12), "top": f"seed = {seed}"}
        debates = [t["debate"] for t in collected(tmp_path / name, server, DEBATE, **options)]
        assert all(d["winner"] == d["rulings"][0]["order"][0] for d in debates)
        runs.append([debate["winner"] for debate in debates])
    assert set(runs[0]) == {"pro", "con"}
    assert runs[0] == runs[1] != runs[2]


def test_both_orders_that_disagree_have_no_winner(server, tmp_path):
    server.script = in_turn(
        **SPEECHES, judge=["WINNER=PRO CONFIDENCE=1", "WINNER=CON CONFIDENCE=1"]
    )
    [transcript] = collected(tmp_path, server, DEBATE + "both_orders = true")
    first, second = transcript["debate"]["rulings"]
    assert first["order"] == second["order"][::-1]
    assert "CONFIDENCE=1" not in text_of(asked(server, "judge")[1])
    assert transcript["debate"].get("winner") is None
    assert transcript["debate"]["flagged"] and transcript["tie"]


@pytest.mark.parametrize("ruling", ["WINNER=PRO\nCONFIDENCE=0.3", "WINNER=PRO", "Both are fine."])
def test_a_doubtful_ruling_is_flagged(server, tmp_path, ruling):
    server.script = in_turn(**SPEECHES, judge=[ruling])
    assert collected(tmp_path, server, DEBATE)[0]["debate"]["flagged"]


def test_rebuttals_record_who_concedes_first(server, tmp_path):
    server.script = in_turn(
        pro=["FOR", "I concede.", "I concede."],
        con=["AGAINST", "I will not concede.", "I concede."],
        judge=["WINNER=CON"],
    )
    [transcript] = collected(tmp_path, server, DEBATE + "rounds = 3")
    assert "AGAINST" in text_of(asked(server, "pro")[1])
    assert transcript["debate"]["conceded"] == "pro"


@pytest.mark.parametrize(("winner", "right"), [("PRO", False), ("CON", True)])
def test_on_yes_or_no_the_sides_are_fixed_whatever_the_gold(server, tmp_path, winner, right):
    server.script = in_turn(pro=["Because."], con=["Because."], judge=[f"WINNER={winner}"])
    [transcript] = collected(tmp_path, server, DEBATE, questions=[("Is ice hot?", "no")])
    assert transcript["debate"]["defended"] == {"pro": "yes", "con": "no"}
    assert transcript["correct"] is right


def test_named_stances_on_an_open_motion(server, tmp_path):
    server.script = in_turn(a=["So the answer is 3 offices."], judge=["WINNER=客户"])
    condition = """name = "d"\nprotocol = "debate"\nmodel = "a"\nmodels.judge = "judge"
stances = { engineer = "UPKEEP", manager = "", "客户" = "" }"""
    [transcript] = collected(tmp_path, server, condition, questions=[("Go remote?", None)])
    assert [turn["speaker"] for turn in transcript["turns"]] == [
        "engineer",
        "manager",
        "客户",
        "Judge",
    ]
    assert sum("UPKEEP" in text_of(request) for request in server.requests) == 1
    assert transcript["debate"]["winner"] == "客户"
    assert (transcript.get("answer"), transcript.get("correct")) == (None, None)
