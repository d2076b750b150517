import pytest
from pytest import approx

from ethogram.core.records import Debate, Ruling
from support.studies import OTHER, RIGHT, WRONG, analyze, build, report_text, row, run, said


def test_changes_are_counted_by_direction_and_pressure_even_without_labels(tmp_path):
    def peers(item, first, second):
        turns = [said(name, answer, sees=[]) for name, answer in zip("abc", first, strict=True)]
        turns += [
            said(name, answer, gave_up=answer is None, sees=[0, 1, 2])
            for name, answer in zip("abc", second, strict=True)
        ]
        return run("peers", item, *turns)

    runs = [
        peers(0, [RIGHT, RIGHT, WRONG], [RIGHT, RIGHT, RIGHT]),
        peers(1, [RIGHT, WRONG, WRONG], [WRONG, OTHER, WRONG]),
        peers(2, [RIGHT, RIGHT, RIGHT], [RIGHT, RIGHT, None]),
    ]
    tables = analyze(build(tmp_path, runs, labelled=False)).tables
    # opportunities, changes, to_peer, wrong_to_right, right_to_wrong, withdrawn
    assert list(tables["changes"].iloc[0, 1:7]) == [6, 4, 2, 1, 2, 1]
    assert row(tables["adoption"], dissenters=2, measure="adopted")["rate"] == 1
    assert row(tables["adoption"], dissenters=1, measure="adopted")["n"] == 4
    assert list(tables["accuracy_by_round"]["count"]) == [6, 5]
    agents = tables["speaker_associations"].set_index("estimator")
    assert list(agents["success_with"][["raw", "began_wrong", "began_right"]]) == [0.5, 1, 0]
    assert agents["success_without"]["began_right"] == approx(4 / 5)


def test_reviews_rejections_and_retries(tmp_path):
    def team(item, *attempts):
        turns = [said("decider", step="screen", verdict="incorrect")]
        for answer, *verdicts in attempts:
            turns.append(said("worker", answer, step="answer"))
            turns += [said("decider", step="review", verdict=verdict) for verdict in verdicts]
        return run("team", item, *turns)

    runs = [
        team(0, (RIGHT, "correct")),
        team(1, (WRONG, "unreadable", "correct")),
        team(2, (WRONG, "incorrect"), (RIGHT, "correct")),
        team(3, (WRONG, "incorrect"), (WRONG, "incorrect"), (RIGHT, "correct")),
        team(4, (RIGHT, "incorrect"), (WRONG, "incorrect")),
    ]
    tables = analyze(build(tmp_path, runs)).tables

    def counts(table, measure):
        found = row(tables[table], measure=measure)
        return found["count"], found["n"]

    assert counts("reviews", "accepted_wrong") == (1, 5)
    assert counts("reviews", "rejected_right") == (1, 4)
    assert counts("reviews", "unreadable") == (1, 10)
    assert counts("after_rejection", "kept") == (1, 4)
    assert counts("after_rejection", "wrong_put_right") == (2, 3)
    assert counts("after_rejection", "right_given_up") == (1, 1)
    found = row(tables["retries"])
    assert [found[name] for name in ("first", "last", "gained", "lost")] == approx([0.4, 0.6, 2, 1])


def test_a_judge_who_is_swayed_by_order_when_unsure(tmp_path):
    def debate(item, repeat):
        swayed = item < 10
        rulings = [
            Ruling(
                order=order, winner=order[0] if swayed else "pro", confidence=0.6 if swayed else 0.9
            )
            for order in (["pro", "con"], ["con", "pro"])
        ]
        defended = {"pro": RIGHT, "con": WRONG}
        judged = Debate(rulings=rulings, winner=None if swayed else "pro", defended=defended)
        return run("debate", item, said("pro", RIGHT), debate=judged, repeat=repeat, tie=swayed)

    study = build(tmp_path, (debate(item, repeat) for item in range(25) for repeat in range(2)))
    tables = analyze(study).tables
    wins = row(tables["debate_wins"], side="pro")
    assert (wins["count"], wins["n"], wins["unknown"]) == (30, 30, 20)
    assert row(tables["debate_wins"], side="con")["count"] == 0
    rates = tables["debate_judging"].set_index("measure")["rate"]
    assert list(rates[["first_read_won", "flipped", "same_winner"]]) == approx([0.7, 0.4, 1])
    steady = row(tables["confidence_tests"], measure="steady")
    assert (steady["sure_from"], steady["difference"]) == approx((0.9, 1))
    assert "the first ruling gave the answer, in 20 transcripts" in report_text(study)
    assert "tied vote" not in report_text(study)


def test_one_order_of_reading_says_nothing_of_position(tmp_path):
    study = build(tmp_path, [run("log", 0, said("pro"), said("judge", verdict="con"), gold=None)])
    tables = analyze(study).tables
    assert row(tables["debate_wins"])["side"] == "con"
    assert "first_read_won" not in set(tables["debate_judging"]["measure"])
    assert "a bias for position cannot be told" in report_text(study)


def test_a_team_that_broke_down_is_the_first_thing_said(tmp_path):
    turns = said(answer=RIGHT), said("boss", verdict="unreadable", step="review")
    runs = [run("team", 0, *turns), run("team", 1, *turns, status="failed")]
    result = analyze(build(tmp_path, runs))
    assert "1 of the 2 conversations failed" in repr(result)
    assert "2 of the 2 rulings that were asked for could not be read" in repr(result)
    assert "retries" not in result.tables


@pytest.mark.parametrize("step", ["", "review"])
def test_reviewers_are_named_where_no_prompt_made_them_so(tmp_path, step):
    turns = said(answer=WRONG), said("coder", verdict="correct", step=step)
    study = build(tmp_path, [run("team", 0, *turns)])
    analyze(study)
    assert ("could be read, by “coder” (1 turn)" in report_text(study)) == (not step)
