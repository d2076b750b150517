import pandas as pd
import pytest
from pytest import approx

from ethogram.core.records import Condition, Fork, Label
from ethogram.core.store import open_store
from support.studies import RIGHT, WRONG, analyze, build, labeller, report_text, row, run, said


def conversation(condition, item, praise, **fields):
    acts = ("decide", "encourage") if praise else ("decide",)
    return run(
        condition,
        item,
        said("user", kind="task"),
        said("worker", WRONG, ordered=[], model="small"),
        said("decider", acts=acts, ordered=["decide"], verdict="incorrect", model="large"),
        said("worker", RIGHT, acts=("revise",) if item else None, ordered=[], model="small"),
        said("decider", scripted=True, acts=("decide",)),
        **fields,
    )


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    runs = [conversation("plain", item, False) for item in range(10)]
    runs += [conversation("warm", item, item < 8) for item in range(10)]
    runs += [conversation("fork", 1, True, fork=Fork(transcript="warm/1/0", turn=2))]
    conditions = [Condition(name="plain", baseline=True), Condition(name="warm")]
    study = build(tmp_path_factory.mktemp("study"), runs, conditions)
    with open_store(study.dir, write=True) as store:
        failure = Label(transcript="warm/2/0", turn=2, error="timed out")
        store.put_labels(labeller("judge:big", "judge"), [failure])
    return study


@pytest.fixture(scope="module")
def tables(study):
    return analyze(study).tables


def test_only_labelled_speech_is_counted(tables):
    found = row(tables["rates"], condition="warm", role="all", behaviour="leadership")
    assert (found["count"], found["n"], found["unknown"], found["rate"]) == (10, 29, 1, 10 / 29)
    found = row(tables["rates"], condition="warm", role="decider", behaviour="encourage")
    assert (found["count"], found["n"]) == (8, 10)
    assert (found["low"], found["high"]) == approx((0.4902, 0.9433), abs=1e-4)
    found = row(tables["coverage"], condition="warm")
    assert (found["turns"], found["unlabelled"], found["failed_judgements"]) == (30, 1, 1)


def test_turns_that_a_fork_shares_count_once_in_a_pool(tables):
    assert row(tables["rates"], condition="fork", role="decider", behaviour="decide")["n"] == 1
    assert row(tables["rates_by_role"], role="decider", behaviour="decide")["n"] == 20
    assert row(tables["rates_by_model"], model="large", behaviour="decide")["n"] == 20
    assert row(tables["rates_by_round"], round=2, behaviour="revise")["count"] == 19


def test_an_ordered_act_does_not_emerge(study, tables):
    assert row(tables["emergence"], role="decider", behaviour="decide")["prompt"] == "ordered"
    found = row(tables["emergence"], role="decider", behaviour="encourage")
    assert (found["prompt"], found["count"], found["n"]) == ("unprompted", 8, 20)
    found = row(tables["rates"], condition="warm", role="decider", behaviour="leadership")
    assert (found["count"], found["ordered"], found["emerged"]) == (10, 10, 8)
    assert "Of 47 acts in turns whose prompts are known, 27 emerged" in report_text(study)


def test_a_rate_is_also_given_for_each_opportunity(tables):
    found = row(tables["rates_by_opportunity"], condition="warm", behaviour="revise")
    assert (found["trigger"], found["count"], found["n"], found["unknown"]) == (
        "rejection",
        9,
        9,
        1,
    )


def test_rates_are_compared_by_item(tables):
    found = row(tables["rate_comparisons"], condition="warm", behaviour="encourage")
    assert found["difference"] == approx(8 / 29)
    assert found["p_adjusted"] < 0.05
    assert row(tables["rate_comparisons"], condition="warm", behaviour="leadership")["p"] == 1


def test_nothing_emerges_where_the_prompts_are_unknown(tmp_path):
    study = build(tmp_path, [run("log", 1, said("all", acts=("encourage",)), said("other"))])
    tables = analyze(study).tables
    assert "emergence" not in tables
    found = row(tables["rates"], role="all", behaviour="encourage")
    assert found["n"] == 2
    assert pd.isna(found["emerged"])
    assert "no act can be said to have emerged" in report_text(study)
