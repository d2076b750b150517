from itertools import pairwise

import pytest

from support.collecting import TEAM, asked, collected, in_turn
from support.server import error, text_of


def team():
    return in_turn(
        assistant=["M1", "M2"], decider=["REJECT", "APPROVE", "Hmm.", "INCORRECT"], worker=["5"]
    )


def alternates(request):
    roles = [message["role"] for message in request["messages"] if message["role"] != "system"]
    return roles[0] == roles[-1] == "user" and all(a != b for a, b in pairwise(roles))


@pytest.mark.parametrize("names", ["prefix", "none"])
def test_roles_alternate_and_no_name_field_is_sent(server, tmp_path, names):
    server.script = team()
    collected(tmp_path, server, TEAM + f'\nnames = "{names}"')
    assert all(map(alternates, server.requests))
    assert not any("name" in m for request in server.requests for m in request["messages"])
    assert ("Assistant said:" in text_of(asked(server, "worker")[0])) == (names == "prefix")


@pytest.mark.parametrize(("language", "name"), [("en", "Assistant"), ("zh", "assistant")])
def test_the_name_field_holds_only_what_openai_allows(server, tmp_path, language, name):
    server.script = team()
    collected(tmp_path, server, TEAM + '\nnames = "field"', top=f'language = "{language}"')
    assert {"role": "user", "content": "M2", "name": name} in asked(server, "worker")[0]["messages"]


def test_name_fields_survive_a_server_that_demands_alternation(server, tmp_path):
    play = team()
    refusal = error(500, "Conversation roles must alternate user/assistant/user/assistant/...")
    server.script = lambda request: play(request) if alternates(request) else refusal
    [transcript] = collected(tmp_path, server, TEAM + '\nnames = "field"')
    assert transcript["turns"][1]["settings"]["fallbacks"] == ["padded"]
    assert any("name" in message for message in server.requests[-1]["messages"])
