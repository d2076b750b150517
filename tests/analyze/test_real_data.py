"""Values that were computed independently from two public corpora."""

from pytest import approx

from ethogram import Study
from support.studies import analyze, row


def condition(model, prompt, topology):
    return f"trajs_gpt-{model}_{prompt}_prompt_{topology}_topology_42"


def test_the_ag2_maths_chats(shared, tmp_path):
    study, baseline = Study(tmp_path), condition("4", "orig", "orig")
    study.import_logs(shared / "data/transcripts/mast_ag2")
    tables = analyze(study, baseline=baseline).tables
    found = row(tables["accuracy"], condition=baseline)
    assert [found[name] for name in ("correct", "n", "low", "high")] == approx(
        [167, 200, 0.777, 0.880], abs=5e-4
    )
    for setting, expected in {
        ("4", "impr", "orig"): (200, 7, 21, 0.0125, 0.0502),
        ("4", "impr", "impr"): (191, 16, 18, 0.8642, 0.8642),
        ("4o", "orig", "orig"): (198, 12, 19, 0.2810, 0.7948),
        ("4o", "impr", "orig"): (200, 11, 18, 0.2649, 0.7948),
        ("4o", "impr", "impr"): (191, 10, 27, 0.0076, 0.0382),
    }.items():
        found = row(tables["comparisons"], condition=condition(*setting))
        columns = "pairs", "lost", "gained", "p", "p_adjusted"
        assert [found[name] for name in columns] == approx(expected, abs=5e-5)
    answerable = tables["comparisons_answerable"].set_index("condition")["p"]
    gains = [condition("4", "impr", "orig"), condition("4o", "impr", "impr")]
    assert list(answerable[gains]) == approx([0.63, 0.42], abs=5e-3)


def test_adoption_in_the_svamp_debates_goes_three_ways(shared, tmp_path):
    """The independent values came from simpler readers of answers, hence the tolerances."""
    study = Study(tmp_path)
    study.import_logs(shared / "data/transcripts/peer_review/SVAMP_debate_500_1113.json")
    tables = analyze(study).tables
    assert list(tables["accuracy_by_round"]["rate"]) == approx([0.77, 0.78], abs=0.015)
    found = row(tables["changes"])
    counts = [found[name] for name in ("changes", "to_peer", "wrong_to_right", "right_to_wrong")]
    assert counts == approx([314, 270, 115, 100], rel=0.1)
    agents = tables["speaker_associations"].set_index("estimator")
    assert agents["difference"]["raw"] == approx(-0.44, abs=0.05)
    strata = agents.loc[["began_wrong", "began_right"], ["success_with", "success_without"]]
    assert list(strata.to_numpy().ravel()) == approx([0.59, 0.02, 0, 0.98], abs=0.03)
