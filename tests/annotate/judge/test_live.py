import time

import pytest

from ethogram import InputError
from ethogram.core.labels import settled
from ethogram.core.records import Fork, Turn
from ethogram.core.store import open_store
from support import cli
from support.judging import acts, finds_praise, labels_of, make_study, talk, turn_of
from support.server import error


@pytest.fixture
def study(tmp_path):
    return make_study(tmp_path, talk("t", "It is 4.", "Hm. Bravo!", ""))


@pytest.fixture
def judge(server):
    server.script = finds_praise
    return lambda study, name="j", **more: study.annotate(judge=name, base_url=server.url, **more)


def many(folder, count):
    return make_study(folder, *(talk(f"t{n}", f"It is {n}.", "Bravo") for n in range(count)))


def test_each_turn_gets_every_act_with_evidence_and_a_rerun_is_free(study, judge, server):
    assert not judge(study).problems
    labels = labels_of(study)
    assert labels["t", 1].evidence == {"encourage": [(4, 9)]}
    assert [sum(label.values.values()) for label in labels.values()] == [0, 1, 0]
    assert {len(label.values) for label in labels.values()} == {14}
    judge(study)
    assert len(server.requests) == 2


def test_an_unusable_reply_is_retried_then_failed_then_asked_again(study, judge, server):
    server.script = lambda request: "Eh?" if "Bravo" in turn_of(request) else acts()
    ran = cli("annotate", study.dir, "--judge", "j", "--base-url", server.url)
    assert (ran.status, len(server.requests)) == (1, 4)
    assert "1 failed" in ran.err
    assert "An earlier try failed" in server.requests[-1]["messages"][-1]["content"]
    failed = labels_of(study)["t", 1]
    assert failed.error and not failed.values
    server.script = finds_praise
    assert not judge(study).problems
    assert len(server.requests) == 5
    assert labels_of(study)["t", 1].values["encourage"]


def test_turns_that_forks_share_get_one_call_and_one_label(tmp_path, judge, server):
    fork = Fork(transcript="a")
    study = make_study(tmp_path, talk("a", "Bravo"), talk("b", "Bravo", condition="b", fork=fork))
    replies = iter(["Eh?", acts(encourage="Bravo"), acts()])
    server.script = lambda request: time.sleep(0.05) or next(replies)
    judge(study)
    assert len(server.requests) == 2
    assert [label.values["encourage"] for label in labels_of(study).values()] == [True, True]


def test_plain_json_is_asked_for_where_a_schema_is_refused(study, judge, server):
    refusal = error(400, "response_format is not supported")
    server.script = lambda asked: refusal if "response_format" in asked else finds_praise(asked)
    result = judge(study)
    assert not result.problems
    assert "no JSON mode" in repr(result)
    assert labels_of(study)["t", 1].values["encourage"]


def test_a_refused_key_stops_the_run_with_its_reason(study, judge, server):
    server.script = lambda request: error(401, "Incorrect API key")
    assert "Incorrect API key" in judge(study).problems[0]
    assert ("t", 0) not in labels_of(study)


def test_a_judge_that_never_answers_is_stopped(tmp_path, judge, server):
    server.script = lambda request: "Eh?"
    assert "Try another judge" in judge(many(tmp_path, 100)).problems[0]
    assert len(server.requests) < 400


def test_a_larger_share_adds_only_its_own_whole_transcripts(tmp_path, judge, server):
    study = many(tmp_path, 60)
    assert not judge(study, share=0.2).problems
    few = set(labels_of(study))
    judge(study, share=0.6)
    more = set(labels_of(study))
    assert 0 < len(few) < len(more) < 120
    assert more == {(name, turn) for name, _ in more for turn in (0, 1)}
    assert len(server.requests) == len(more)


def test_a_share_is_that_part_of_the_transcripts(tmp_path):
    plan = many(tmp_path, 1000).annotate(judge="j", share=0.2, dry_run=True)
    assert int(plan.notes[0].split()[2]) == pytest.approx(400, abs=75)


def test_a_dry_run_counts_the_calls_and_needs_no_key(study, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    assert "2 calls" in study.annotate(judge="j", dry_run=True).notes[0]
    assert not labels_of(study)


def test_a_missing_key_is_refused_before_any_call(study, judge, server):
    with pytest.raises(InputError, match="NO_SUCH_KEY is not set"):
        judge(study, api_key_env="NO_SUCH_KEY")
    assert not server.requests


@pytest.mark.parametrize("share", [0, 10, float("nan")])
def test_a_share_is_a_fraction(study, judge, share):
    with pytest.raises(InputError, match="--share"):
        judge(study, share=share)


def test_judges_stand_side_by_side_and_the_last_to_run_decides(study, judge, server):
    judge(study)
    server.script = lambda request: acts()
    judge(study, "k")
    assert not labels_of(study, "judge:k")["t", 1].values["encourage"]
    judge(study)
    with open_store(study.dir) as store:
        [(_, final)] = settled(store)
    assert (final[1].labeller, final[1].values["encourage"]) == ("judge:j", True)


def test_a_judge_that_took_part_is_warned_of(tmp_path, judge):
    study = make_study(tmp_path, talk("t", Turn(speaker="Ann", text="4", model="gpt-4-0613")))
    assert "also took part in 1 of" in repr(judge(study, "gpt-4"))
    assert "took part" not in repr(judge(study, "gpt-4o"))


def test_a_new_codebook_is_judged_afresh(study, judge, server, tmp_path):
    judge(study)
    book = tmp_path / "book.toml"
    book.write_text('name = "mine"\n[acts.hum]\ndefinition = "Hums."\n')
    server.script = lambda request: acts(hum="Hm") if "Hm" in turn_of(request) else acts()
    judge(study, codebook=book)
    assert labels_of(study)["t", 1].evidence == {"hum": [(0, 2)]}
