import pytest

from support.collecting import asked, collected, in_turn
from support.server import text_of


def three(protocol):
    models = '{ agent1 = "a", agent2 = "b", agent3 = "c" }'
    return f'name = "x"\nprotocol = "{protocol}"\nmodels = {models}'


def answers(*numbers):
    return [f"Final answer: {number}" for number in numbers]


def test_peers_answer_alone_then_read_each_other(server, tmp_path):
    server.script = in_turn(a=answers(71, 4), b=answers(72, 9), c=answers(4, 4))
    [transcript] = collected(tmp_path, server, three("peers"))
    assert [turn["sees"] for turn in transcript["turns"]] == [[]] * 3 + [[0, 1, 2]] * 3
    first, second = asked(server, "b")
    assert "71" not in text_of(first)
    assert "Agent 1 said:\nFinal answer: 71" in second["messages"][-1]["content"]
    assert [message["role"] for message in second["messages"]] == [
        "system",
        "user",
        "assistant",
        "user",
    ]
    assert transcript["answer"] == "4"


@pytest.mark.parametrize(
    ("votes", "answer", "tie"), [((5, 4, 4), "4", False), ((5, 4, 3), "5", True)]
)
def test_a_vote_is_independent_and_a_tie_goes_to_the_first(server, tmp_path, votes, answer, tie):
    server.script = in_turn(
        **{seat: answers(vote) for seat, vote in zip("abc", votes, strict=True)}
    )
    [transcript] = collected(tmp_path, server, three("vote"))
    assert (transcript["answer"], transcript.get("tie", False)) == (answer, tie)
    assert len({text_of(request) for request in server.requests}) == 1
    assert len({request["seed"] for request in server.requests}) == 3


def test_a_group_has_no_roles_and_ends_when_all_agree(server, tmp_path):
    server.script = in_turn(a=answers(5, 4), b=answers(4), c=answers(4))
    [transcript] = collected(tmp_path, server, three("group"))
    assert len(transcript["turns"]) == 6
    assert all(m["role"] != "system" for request in server.requests for m in request["messages"])
    assert "Final answer: 5" in text_of(asked(server, "b")[0])


def test_refine_reviews_itself(server, tmp_path):
    server.script = in_turn(solo=["Answer: 5", "INCORRECT", "Answer: 4", "CORRECT"])
    [transcript] = collected(tmp_path, server, 'name = "x"\nprotocol = "refine"\nmodel = "solo"')
    assert {turn["speaker"] for turn in transcript["turns"]} == {"Solver"}
    assert (len(transcript["turns"]), transcript["correct"]) == (4, True)


def test_one_agent_alone_in_each_role(server, tmp_path):
    condition = 'name = "x"\nprotocol = "role"\nmodel = "a"\nrole = ["decider", "assistant"]'
    found = collected(tmp_path, server, condition)
    assert {t["condition"]: [turn["role"] for turn in t["turns"]] for t in found} == {
        "x role=decider": ["decider"],
        "x role=assistant": ["assistant"],
    }
    assert all(transcript["correct"] for transcript in found)
