"""Agreement with labelled sets, as benchmarks/agreement.py measures it."""

import runpy

import pytest

from support import ROOT

score_set = runpy.run_path(str(ROOT / "benchmarks" / "agreement.py"))["score_set"]


def mean_kappa(path):
    return {row["labeller"]: row["mean"] for row in score_set(path)}["builtin"]


@pytest.mark.parametrize(
    ("name", "target"),
    [("en-real", 0.7), ("en-written", 0.7), ("zh-written", 0.7), ("zh-real", 0.5)],
)
def test_the_development_sets_meet_their_targets(shared, name, target):
    assert mean_kappa(shared / "data" / "reference" / f"{name}.jsonl") >= target


@pytest.mark.parametrize("name", ["en-heldout", "zh-heldout", "en-example-b"])
def test_the_held_out_sets_meet_their_targets(name):
    assert mean_kappa(ROOT / "benchmarks" / "heldout" / f"{name}.jsonl") >= 0.7
