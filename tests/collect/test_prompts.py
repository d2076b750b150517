import re
import tomllib

import pytest

from support import ROOT
from support.collecting import SOLO, collected
from support.server import text_of


def prompts(language):
    return tomllib.loads((ROOT / f"data/prompts/{language}.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("language", ["en", "zh", "zh-Hant"])
def test_every_language_has_every_prompt_and_asks_for_nothing_that_should_emerge(language):
    own, duties = prompts(language)["prompts"], prompts("duties")
    assert own.keys() == duties.keys()
    for name, text in own.items():
        english = prompts("en")["prompts"][name]
        assert re.findall(r"{\w+}", text) == re.findall(r"{\w+}", english)
        assert not re.search(
            "advi|suggest|encourag|apolog|lesson|建[议議]|鼓[励勵]|道歉|教[训訓]", text
        )
        assert not {"advise", "encourage", "learn"} & set(duties[name].get("orders", []))


@pytest.mark.parametrize(
    ("given", "ordered"),
    [("'Use \\boxed{}.'", None), ("{ text = 'Use \\boxed{}.', orders = ['offer'] }", ["offer"])],
)
def test_a_replaced_prompt_orders_only_what_it_declares(server, tmp_path, given, ordered):
    condition = f"{SOLO}\nprompts.solo = {given}"
    [transcript] = collected(tmp_path, server, condition, questions=[("Is {format} 4?", "4")])
    assert server.requests[0]["messages"][0]["content"] == "Use \\boxed{}."
    assert "Is {format} 4?" in text_of(server.requests[0])
    assert transcript["turns"][0].get("ordered") == ordered
