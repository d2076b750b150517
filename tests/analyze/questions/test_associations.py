from random import Random

import pandas as pd
import pytest
from pytest import approx

from ethogram.core.records import Fork, Sample
from ethogram.core.store import open_store
from support.studies import (
    RIGHT,
    WRONG,
    analyze,
    build,
    label,
    labeller,
    report_text,
    row,
    run,
    said,
    solo,
)


def teams(random):
    """Early facts help. Offers only mark hard items. Revising follows a mistake, and mends some."""
    for item in range(80):
        hard = item % 2
        for repeat in range(6):
            informed, offered = random.random() < 0.5, random.random() < (0.8 if hard else 0.2)
            right = random.random() < (0.1 if hard else 0.6) + 0.3 * informed
            acts = ("inform",) * informed + ("offer",) * offered
            turns = [said("assistant", acts=acts), said(answer=RIGHT if right else WRONG)]
            if not right and random.random() < 0.7:
                turns.append(said(answer=random.choice([RIGHT, WRONG, WRONG]), acts=("revise",)))
            yield run("team", item, *turns, repeat=repeat)


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    return analyze(build(tmp_path_factory.mktemp("study"), teams(Random(1)))).tables["associations"]


def test_a_planted_effect_is_found_before_the_first_answer(found):
    early = row(found, behaviour="inform", estimator="early")
    assert early["low"] < 0.3 * (1 - 0.7 / 3) < early["high"]
    assert early["p_adjusted"] < 0.01
    assert (
        row(found, behaviour="revise", estimator="early")["note"] == "the behaviour does not vary"
    )


def test_a_behaviour_that_only_marks_hard_items_vanishes_once_adjusted(found):
    assert row(found, behaviour="offer", estimator="raw")["high"] < -0.1
    adjusted = row(found, behaviour="offer", estimator="adjusted")
    assert adjusted["low"] < 0 < adjusted["high"]
    assert 40 < adjusted["varying_items"] < 80


def test_revising_goes_with_failure_although_it_helps(found):
    assert row(found, behaviour="adaptation", estimator="raw")["high"] < 0
    helped = row(found, behaviour="adaptation", estimator="began_wrong")
    assert helped["success_without"] == 0
    assert helped["low"] < 1 / 3 < helped["high"]
    assert pd.isna(row(found, behaviour="adaptation", estimator="began_right")["difference"])


def test_forks_scripts_and_unlabelled_runs_stay_out_and_one_run_an_item_is_not_adjusted(tmp_path):
    runs = [solo("log", item, item % 4 > 0, ("agree",) * (item % 2)) for item in range(20)]
    for item in range(20):
        runs += [
            solo("fork", item, False, ("agree",), fork=Fork(transcript=f"log/{item}/0", turn=0)),
            run(
                "asch",
                item,
                said("peer", WRONG, scripted=True),
                said(answer=WRONG, acts=("agree",)),
            ),
            solo("unlabelled", item, False, None),
        ]
    study = build(tmp_path, runs)
    found = analyze(study).tables["associations"]
    raw = row(found, behaviour="agree", estimator="raw")
    assert (raw["n"], raw["difference"]) == (20, approx(0.5))
    adjusted = row(found, behaviour="agree", estimator="adjusted")
    assert pd.isna(adjusted["difference"])
    assert "does not vary within items" in adjusted["note"]
    assert "could not be adjusted" in report_text(study)


def test_behaviour_is_correlated_with_accuracy_across_conditions(tmp_path):
    runs = (
        solo(f"c{level}", item, item < 2 * level, ("advise",) * (item < level))
        for level in range(5)
        for item in range(10)
    )
    tables = analyze(build(tmp_path, runs)).tables
    assert row(tables["correlations"], behaviour="leadership")["r"] == approx(1)
    point = row(tables["behaviour_by_condition"], behaviour="leadership", condition="c3")
    assert (point["rate"], point["accuracy"]) == (0.3, 0.6)
    assert row(tables["behaviour_accuracy"], behaviour="leadership", shown=0)["accuracy"] == 10 / 40


def test_a_checked_sample_corrects_what_the_labeller_missed(tmp_path):
    """Half of all runs advise, whatever the outcome. The labeller sees it only in failures."""
    truth = {item: ("advise",) * (item % 4 < 2) for item in range(160)}
    runs = [solo("log", item, item % 2, () if item % 2 else truth[item]) for item in truth]
    study = build(tmp_path, runs)
    drawn = {f"log/{item}/0": truth[item] for item in range(80)}
    with open_store(study.dir, write=True) as store:
        checked = (label(name, 0, acts) for name, acts in drawn.items())
        store.put_labels(labeller("coder:a", "reference"), checked)
    assert "rates_corrected" not in analyze(study).tables
    assert "their chance of being drawn is unknown" in report_text(study)

    with open_store(study.dir, write=True) as store:
        store.put_document("sample", Sample(chances=dict.fromkeys(drawn, 0.5)))
    tables = analyze(study).tables
    rate = row(tables["rates_corrected"], condition="log", behaviour="leadership")
    assert (rate["uncorrected"], rate["rate"], rate["checked"]) == approx((0.25, 0.5, 80))
    raw = row(tables["associations_corrected"], behaviour="leadership", estimator="raw")
    assert (raw["uncorrected"], raw["difference"]) == approx((-2 / 3, 0))
    assert "Cohen's κ: leadership 0.50 (0." in report_text(study)
