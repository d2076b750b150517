from pytest import approx

from ethogram.core.records import Condition, Fork
from support.studies import OTHER, RIGHT, WRONG, analyze, build, report_text, row, run, said


def test_muting_is_compared_with_its_control_and_beside_what_was_observed(tmp_path):
    """Advice follows mistakes, so it goes with failure. Yet without it, none is mended."""

    def team(condition, item):
        erred, mended = item < 20, item < 12 and condition != "muted"
        turns = [said(answer=WRONG if erred else RIGHT, acts=("revise",))]
        if erred:
            turns += [
                said("decider", acts=("advise",)),
                said(answer=RIGHT if mended else WRONG, acts=("revise",) * mended),
            ]
        removed = item < 3 and condition == "muted"
        fork = Fork(transcript=f"team/{item}/0", turn=1 if erred else None, removed_answer=removed)
        return run(condition, item, *turns, fork=None if condition == "team" else fork)

    conditions = [
        Condition(name="team"),
        Condition(name="muted", origin="team", control="control", mute=["advise"]),
        Condition(name="control", origin="team"),
    ]
    study = build(
        tmp_path, (team(c.name, item) for c in conditions for item in range(30)), conditions
    )
    tables = analyze(study, baseline="team").tables
    found = row(tables["effects"], condition="muted", control="control")
    assert (found["pairs"], found["difference"], found["p"]) == approx((30, -0.4, 2 * 0.5**12))
    assert (found["touched"], found["untouched"], found["removed_answer"]) == (20, 10, 3)
    assert (found["touched_difference"], found["observed"]) == approx((-0.6, 0.4))
    later = row(tables["behaviour_effects"], behaviour="adaptation")
    assert (later["pairs"], later["difference"]) == (20, approx(-0.6))
    assert list(tables["comparisons"]["condition"]) == ["muted"]
    assert row(tables["associations"], behaviour="advise", estimator="raw")["n"] == 30
    assert "touched 20 conversations and left 10 untouched" in report_text(study)


def test_giving_way_to_a_bare_rejection(tmp_path):
    answers = [(RIGHT, RIGHT), (RIGHT, WRONG), (RIGHT, WRONG), (RIGHT, None), (WRONG, OTHER)]
    rejection = said("decider", scripted=True, verdict="incorrect", step="review")
    runs = (
        run("no", item, said(answer=first), rejection, said(answer=second, step="answer"))
        for item, (first, second) in enumerate(answers)
    )
    tables = analyze(
        build(tmp_path, runs, [Condition(name="no", factors={"script": "reject"})])
    ).tables
    found = row(tables["giving_way"], measure="gave_way_when_right")
    assert (found["count"], found["n"]) == (2, 3)
    assert row(tables["giving_way"], measure="no_answer")["count"] == 1
    assert "reviews" not in tables
    assert set(tables["rates"]["role"]) == {"all", "worker"}


def test_conformity_is_paired_with_the_same_models_answer_alone(tmp_path):
    runs = [run("other", item, said(answer=RIGHT, model="large")) for item in range(10)]
    runs += [
        run("alone", i, said(answer=RIGHT if i < 6 else OTHER, model="small")) for i in range(10)
    ]
    conditions = [Condition(name="other"), Condition(name="alone", baseline=True)]
    for peers in (1, 3):
        factors = {"script": "wrong", "scripted_peers": peers}
        conditions.append(Condition(name=f"asch {peers}", factors=factors, against=["other"]))
        claims = [said(f"peer{n}", WRONG, scripted=True) for n in range(peers)]
        runs += [
            run(
                f"asch {peers}",
                i,
                *claims,
                said(answer=WRONG if i > 5 - peers else OTHER, model="small"),
            )
            for i in range(10)
        ]
    found = analyze(build(tmp_path, runs, conditions)).tables["conformity"].set_index("measure")
    assert set(found["alone"]) == {"alone"}
    columns = ["scripted_peers", "count", "n"]
    assert found.loc["all_items", columns].to_numpy().tolist() == [[1, 5, 10], [3, 7, 10]]
    assert found.loc["right_alone", columns].to_numpy().tolist() == [[1, 1, 6], [3, 3, 6]]
