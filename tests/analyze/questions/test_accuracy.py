import pandas as pd
import pytest
from pytest import approx

from ethogram import InputError
from ethogram.core.records import Condition, Usage
from support.studies import RIGHT, WRONG, analyze, build, report_text, row, run, said, solo


def test_failures_are_not_wrong_answers_and_missing_answers_are(tmp_path):
    study = build(
        tmp_path,
        [
            *(solo("cot", item, True) for item in range(7)),
            *(solo("team", item, True) for item in range(3)),
            run("team", 3, said(step="answer")),
            run("team", 4, said(step="answer", finish="cut_off")),
            run("team", 5, said(answer=WRONG), status="failed"),
        ],
    )
    tables = analyze(study, baseline="cot").tables
    team = row(tables["accuracy"], condition="team")
    counts = "n", "correct", "failed", "no_answer", "cut_off", "missing_items"
    assert [team[name] for name in counts] == [5, 3, 1, 2, 1, 1]
    assert (team["accuracy"], team["low"], team["high"]) == approx((0.6, 0.2307, 0.8824), abs=1e-4)
    assert (team["failed_as_wrong"], team["failed_as_right"]) == approx((3 / 6, 4 / 6))
    compared = row(tables["comparisons"])
    assert (compared["pairs"], compared["difference"], compared["p"]) == approx((5, -0.4, 0.5))
    assert "no clear difference (−40.0 points" in report_text(study)
    assert row(tables["coverage"], condition="team")["cut_off_turns"] == 1
    assert "the limit cut off 1 turn." in report_text(study)
    assert "50.0% were they all wrong, and 66.7% were they all right" in report_text(study)


def test_copies_of_a_run_add_no_certainty(tmp_path):
    runs = (
        solo(condition, item, item < right, repeat=repeat)
        for condition, right in (("baseline", 10), ("team", 13))
        for item in range(20)
        for repeat in range(5)
    )
    tables = analyze(build(tmp_path, runs)).tables
    baseline = row(tables["accuracy"], condition="baseline")
    assert (baseline["n"], baseline["low"]) == (100, approx(0.2993, abs=1e-4))  # Wilson, 10 of 20
    compared = row(tables["comparisons"], condition="team", baseline="baseline")
    assert (compared["pairs"], compared["test"]) == (20, "paired t")
    assert compared["p"] == approx(0.0828, abs=1e-4)


def test_items_are_paired_within_their_task_and_costs_are_means(tmp_path):
    def answer(right, tokens):
        return said(
            answer=RIGHT if right else WRONG, usage=Usage(input_tokens=tokens, output_tokens=10)
        )

    runs = []
    for task in ("sums", "coins"):
        for item in range(10):
            runs.append(run("cot", item, answer(task == "coins", 40), task=task))
            runs.append(run("team", item, answer(False, 40), answer(True, 90), task=task))
    study = build(tmp_path, runs, [Condition(name="cot", baseline=True)])
    tables = analyze(study).tables
    assert row(tables["comparisons"])["pairs"] == 20
    assert dict(tables["comparisons_by_task"][["task", "difference"]].to_numpy()) == {
        "sums": 1,
        "coins": 0,
    }
    assert row(tables["accuracy_by_task"], task="sums", condition="cot")["accuracy"] == 0
    assert [row(tables["costs"], condition="team")[name] for name in ("calls", "tokens")] == [
        2,
        150,
    ]
    assert "3.0 times the tokens of “cot”" in report_text(study)


@pytest.fixture
def planned(tmp_path):
    conditions = [
        Condition(name="cot", baseline=True),
        Condition(name="team"),
        Condition(name="weak", against=["team"]),
    ]
    return build(tmp_path, [solo(c.name, c.name == "weak", True) for c in conditions], conditions)


def test_planned_comparisons_stand_and_a_named_baseline_is_added(planned):
    def pairs(**options):
        return (
            analyze(planned, **options).tables["comparisons"].set_index(["condition", "baseline"])
        )

    found = pairs()
    assert list(found.index) == [("team", "cot"), ("weak", "team")]
    assert pd.isna(found["difference"]["weak", "team"])
    assert found["note"]["weak", "team"] == "no graded item in common"
    assert list(pairs(baseline="team").index) == [("cot", "team"), ("weak", "team")]


def test_a_wrong_option_is_refused_before_anything_is_written(planned):
    with pytest.raises(InputError, match='Did you mean "team"'):
        planned.analyze(baseline="taem")
    with pytest.raises(InputError, match="Choose en or zh"):
        planned.analyze(language="fr")
    assert not (planned.dir / "tables").exists()
