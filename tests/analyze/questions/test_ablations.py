import pytest
from pytest import approx

from ethogram.core.records import Condition
from support.studies import OTHER, RIGHT, WRONG, analyze, build, row, run, said

TEAM = {"protocol": "team", "size": 3, "model.worker": "big", "model.decider": "small"}
FACTORS = {
    "cot": {"protocol": "solo", "size": 1, "model.solo": "big"},
    "team temperature=0.5": TEAM | {"temperature": 0.5},
    "team temperature=1.0": TEAM | {"temperature": 1.0},
    "swap": TEAM | {"temperature": 0.5, "model.worker": "small", "model.decider": "big"},
    "wild": TEAM | {"temperature.worker": 2.0, "temperature.decider": 0.5},
}


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    def answer(name, item, repeat):
        if name == "swap":
            return said(answer=WRONG, acts=("agree",))
        return said(answer=OTHER if name.endswith("1.0") and repeat and item < 6 else RIGHT)

    conditions = [
        Condition(name=name, factors=f, baseline=name == "cot") for name, f in FACTORS.items()
    ]
    runs = (
        run(name, item, answer(name, item, repeat), repeat=repeat)
        for name in FACTORS
        for item in range(10)
        for repeat in range(2)
    )
    return analyze(build(tmp_path_factory.mktemp("study"), runs, conditions)).tables


def test_conditions_that_differ_in_one_factor_are_contrasted(tables):
    found = tables["ablations"].query("measure == 'accuracy'")
    assert set(found["baseline"]) == {"team temperature=0.5"}
    assert list(found["factor"]) == ["temperature", "model", "temperature"]
    assert list(found["difference"]) == approx([-0.3, -1, 0])
    assert row(tables["ablations"], condition="swap", measure="conformity")["difference"] == 1


def test_the_variety_of_answers_is_measured_between_repeats(tables):
    variety = tables["temperature"].query("measure == 'variety' and series == 'team'")
    assert list(variety["temperature"]) == [0.5, 1]
    assert list(variety["rate"]) == approx([0, 0.6])


def test_one_seats_temperature_makes_a_curve_of_its_own(tables):
    curve = tables["temperature"].query("measure == 'accuracy' and series != 'team'")
    assert list(curve["condition"]) == ["team temperature=0.5", "wild"]
    assert list(curve["temperature"]) == [0.5, 2]
