import pytest

from ethogram import Study
from support.collecting import SOLO, TEAM, asked, collected, in_turn
from support.server import completion, text_of


def steps(transcript):
    return [(turn["step"], turn.get("verdict")) for turn in transcript["turns"]]


def test_solo_answers_once_and_is_graded(server, tmp_path):
    [transcript] = collected(tmp_path, server, SOLO)
    assert (transcript["answer"], transcript["correct"]) == ("4", True)
    assert "step by step" in text_of(server.requests[0])
    assert len(server.requests) == 1


def test_worker_retries_with_the_feedback_and_its_last_answer_counts(server, tmp_path):
    server.script = in_turn(
        assistant=["MATERIAL"],
        decider=["APPROVE", "INCORRECT. FEEDBACK", "CORRECT"],
        worker=["Final answer: 5", "Final answer: 4"],
    )
    [transcript] = collected(tmp_path, server, TEAM)
    assert steps(transcript) == [
        ("gather", None),
        ("screen", "correct"),
        ("answer", None),
        ("review", "incorrect"),
        ("answer", None),
        ("review", "correct"),
    ]
    assert (transcript["answer"], transcript["correct"]) == ("4", True)
    first, second = asked(server, "worker")
    assert "MATERIAL" in text_of(first)
    assert "Decision-maker said:\nINCORRECT. FEEDBACK" in second["messages"][-1]["content"]
    assert second["messages"][2] == {"role": "assistant", "content": "Final answer: 5"}
    assert transcript["turns"][4]["sees"] == [0, 2, 3]


@pytest.mark.parametrize(("second", "passed"), [("APPROVE", True), ("REJECT", False)])
def test_worker_gets_only_approved_material(server, tmp_path, second, passed):
    server.script = in_turn(
        assistant=["FIRST", "SECOND"], decider=["REJECT. WHY", second, "CORRECT"], worker=["4"]
    )
    collected(tmp_path, server, TEAM)
    assert "WHY" in text_of(asked(server, "assistant")[1])
    assert len(asked(server, "assistant")) == 2
    shown = text_of(asked(server, "worker")[0])
    assert "FIRST" not in shown
    assert ("SECOND" in shown) == passed


def test_attempts_end_at_rounds(server, tmp_path):
    server.script = in_turn(
        assistant=["M"], decider=["APPROVE", "INCORRECT"], worker=["Answer: 4", "Answer: 7"]
    )
    [transcript] = collected(tmp_path, server, TEAM + "\nrounds = 2")
    assert len(asked(server, "worker")) == 2
    assert (transcript["answer"], transcript["correct"]) == ("7", False)


def test_an_unreadable_verdict_is_asked_once_more_and_never_approves(server, tmp_path):
    server.script = in_turn(assistant=["MATERIAL"], decider=["Hmm."], worker=["Answer: 4"])
    [transcript] = collected(tmp_path, server, TEAM + "\nrounds = 2")
    screen, review = [("screen", "unreadable")] * 2, [("review", "unreadable")] * 2
    expected = [("gather", None), *screen] * 2 + [("answer", None), *review] * 2
    assert steps(transcript) == expected
    assert all("MATERIAL" not in text_of(request) for request in asked(server, "worker"))


@pytest.mark.parametrize(
    ("language", "yes", "name"),
    [
        ("zh", "采用", "助手说："),
        ("zh_TW", "採用", "助手說："),
        ("en", "APPROVE", "Assistant said:"),
    ],
)
def test_each_language_runs_without_showing_the_gold(server, tmp_path, language, yes, name):
    server.script = in_turn(assistant=["M"], decider=[yes, "正确"], worker=["最终答案：7"])
    [transcript] = collected(
        tmp_path, server, TEAM, questions=[("Q?", "987654")], top=f'language = "{language}"'
    )
    assert len(transcript["turns"]) == 4
    assert f"{name}\nM" in text_of(asked(server, "worker")[0])
    assert all("987654" not in text_of(request) for request in server.requests)


def test_hidden_reasoning_is_stored_apart_and_shown_to_nobody(server, tmp_path):
    server.script = in_turn(
        assistant=["<think>SECRET1</think>M"],
        decider=["SECRET2</think>APPROVE", completion("INCORRECT", reasoning="SECRET3"), "CORRECT"],
        worker=[completion("Answer: 4", reasoning_content="SECRET4")],
    )
    [transcript] = collected(tmp_path, server, TEAM)
    hidden = [turn["reasoning"] for turn in transcript["turns"][:4]]
    assert hidden == ["SECRET1", "SECRET2", "SECRET4", "SECRET3"]
    assert all("SECRET" not in text_of(request) for request in server.requests)


def test_a_seat_can_have_its_own_temperature(server, tmp_path):
    server.script = in_turn(assistant=["M"], decider=["CORRECT"], worker=["4"])
    collected(tmp_path, server, TEAM + "\ntemperature.worker = 0.2", model="temperature = 0.9")
    sent = {request["model"]: request["temperature"] for request in server.requests}
    assert sent == {"assistant": 0.9, "decider": 0.9, "worker": 0.2}


@pytest.mark.parametrize(
    ("text", "verdict"),
    [("The sum is correct. The next step", "unreadable"), ("INCORRECT. The sum", "incorrect")],
)
def test_reasons_that_are_cut_off_are_no_verdict(server, tmp_path, text, verdict):
    review = completion(text, "length")
    server.script = in_turn(assistant=["M"], decider=["APPROVE", review, "CORRECT"], worker=["4"])
    assert steps(collected(tmp_path, server, TEAM)[0])[3] == ("review", verdict)


@pytest.mark.parametrize("words", [("Reject", "Approve", "Correct"), ("不采用", "采用", "正确")])
def test_every_ruling_that_the_team_acts_on_is_labelled_as_one(server, tmp_path, words):
    server.script = in_turn(assistant=["M"], decider=["Hmm.", *words], worker=["4"])
    collected(tmp_path, server, TEAM)
    study = Study(tmp_path / "out")
    study.annotate()
    assert list(study.turns().query("role == 'decider'")["decide"])[1:] == [1, 1, 1]
