import asyncio
import signal
import subprocess
import sys
import threading
from collections import Counter

import pytest

from ethogram import Study
from support import cli
from support.collecting import SOLO, TEAM, asked, collected, numbered, transcripts, write_study
from support.server import DROP, Raw, completion, error, text_of


def agreeable(request):
    return "CORRECT" if request["model"] == "decider" else "Final answer: 1000"


def test_a_second_run_makes_only_new_calls(server, tmp_path):
    server.script = agreeable
    first = collected(tmp_path, server, SOLO, questions=numbered(3))
    assert (
        collected(tmp_path, server, SOLO, questions=numbered(3), model="concurrency = 2") == first
    )
    assert len(server.requests) == 3
    collected(tmp_path, server, SOLO, TEAM, questions=numbered(5))
    assert Counter(r["model"] for r in server.requests) == Counter(
        solo=5, assistant=5, decider=10, worker=5
    )


def test_repeats_and_twin_conditions_never_share_a_reply(server, tmp_path):
    collected(tmp_path, server, SOLO, SOLO.replace("cot", "twin"), top="repeats = 3")
    assert len({request["seed"] for request in server.requests}) == 6


def test_a_changed_condition_sets_its_old_transcripts_aside(server, tmp_path):
    old = collected(tmp_path, server, SOLO, questions=numbered(3))
    new = collected(tmp_path, server, SOLO + "\ntemperature = 0.1", questions=numbered(2))
    assert [t["turns"][0]["settings"]["temperature"] for t in new] == [0.1, 0.1]
    assert collected(tmp_path, server, SOLO, questions=numbered(3)) == old
    assert len(server.requests) == 5


def test_a_corrected_gold_regrades_with_no_call(server, tmp_path):
    assert not collected(tmp_path, server, SOLO, questions=[("Q?", "5")])[0]["correct"]
    assert collected(tmp_path, server, SOLO, questions=[("Q?", "4")])[0]["correct"]
    assert len(server.requests) == 1


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_run_repeats_only_the_calls_in_flight(server, tmp_path, stop):
    stalled, release = threading.Event(), threading.Event()

    def script(request):
        if len(server.requests) >= 10:
            stalled.set()
            release.wait()
        return agreeable(request)

    server.script = script
    condition = 'name = "t"\nprotocol = "team"\nmodel = "decider"'
    file = write_study(
        tmp_path, server.url, condition, questions=numbered(6), model="concurrency = 1"
    )
    command = ["collect", str(file), "--out", str(tmp_path / "out")]
    with subprocess.Popen(
        [sys.executable, "-m", "ethogram", *command], stderr=subprocess.PIPE
    ) as run:
        try:
            assert stalled.wait(120)
            second = cli(*command)
            run.send_signal(stop)
            said = run.communicate(timeout=60)[1].decode()
        finally:
            release.set()
            run.kill()
    assert second.status == 1 and "Another ethogram process" in second.err
    if stop == signal.SIGINT:
        assert run.returncode == 1 and said.strip().startswith("Interrupted")
    assert cli(*command).status == 0
    assert len(server.requests) == 6 * 4 + 1
    assert len(transcripts(tmp_path / "out")) == 6


def test_an_item_that_keeps_failing_is_neither_right_nor_wrong(server, tmp_path):
    def script(request):
        doomed = request["model"] == "worker" and "What is 1 +" in text_of(request)
        return error(500, "boom") if doomed else agreeable(request)

    server.script = script
    file = write_study(tmp_path, server.url, TEAM, questions=numbered(3), model="retries = 1")
    ran = cli("run", file, "--out", tmp_path / "out")
    assert ran.status == 1 and "boom" in ran.err
    found = [(t.get("status"), t.get("correct")) for t in transcripts(tmp_path / "out")]
    assert found == [(None, True), ("failed", None), (None, False)]
    for name in ["report.html", "corpus.jsonl", "tables/accuracy.csv", "tables/rates.csv"]:
        assert (tmp_path / "out" / name).stat().st_size

    server.script, before = agreeable, len(server.requests)
    assert cli("collect", file, "--out", tmp_path / "out").status == 0
    assert [request["model"] for request in server.requests[before:]] == ["worker", "decider"]


def test_a_budget_stops_the_run_and_a_higher_one_resumes_it(server, tmp_path):
    server.script = lambda request: completion("4", usage=(1_000_000, 0))
    model = "input_price = 1\noutput_price = 1\nconcurrency = 1"
    for budget, status, calls in [(3, 1, 3), (3, 1, 3), (5, 1, 5), (8, 0, 8)]:
        top = f"budget = {budget}"
        file = write_study(tmp_path, server.url, SOLO, questions=numbered(8), top=top, model=model)
        ran = cli("collect", file, "--out", tmp_path / "out")
        assert (ran.status, len(server.requests)) == (status, calls)
        assert ("budget" in ran.err) == bool(status)


def test_a_slow_model_holds_up_only_its_own_conditions(server, tmp_path):
    fast_done, waited = threading.Event(), []

    def script(request):
        if request["model"] == "a":
            waited.append(fast_done.wait(60))
        elif len(asked(server, "solo")) == 30:
            fast_done.set()
        return "4"

    server.script = script
    slow = 'name = "slow"\nprotocol = "solo"\nmodel = "a"'
    collected(tmp_path, server, slow, SOLO, questions=numbered(30), model="concurrency = 2")
    assert all(waited)


def test_calls_in_flight_reach_concurrency_and_never_pass_it(server, tmp_path):
    together, flying, most = threading.Barrier(3), set(), []

    def script(request):
        flying.add(request["seed"])
        together.wait(60)
        most.append(len(flying))
        together.wait(60)
        flying.remove(request["seed"])
        return "4"

    server.script = script
    twin = SOLO.replace("cot", "twin")
    collected(tmp_path, server, SOLO, twin, questions=numbered(9), model="concurrency = 3")
    assert set(most) == {3}


def test_it_works_where_an_event_loop_is_running(server, tmp_path):
    async def cell():
        return Study(tmp_path / "out").collect(write_study(tmp_path, server.url, SOLO))

    assert "1 of 1 right" in repr(asyncio.run(cell()))


def test_the_paper_gives_the_same_transcripts_on_a_server_that_fails_one_call_in_five(
    server, tmp_path
):
    def sound(request):
        replies = ["正确", "不正确，请重算。", "最终答案：是", "最终答案：18", "嗯。"]
        return replies[request["seed"] % len(replies)]

    def too_slow():
        threading.Event().wait(3.5)
        return "late"

    faults = [
        lambda: error(429, "slow down", Retry_After="0"),
        lambda: error(500, "oops"),
        lambda: Raw(503, b"<html>busy</html>"),
        lambda: Raw(200, {"error": {"message": "overloaded"}}),
        lambda: Raw(200, {"choices": None}),
        lambda: DROP,
    ]
    tries, failed = Counter(), Counter()

    def flaky(request):
        tries[seed := request["seed"]] += 1
        if seed // 5 % 4 or tries[seed] > 1:
            return sound(request)
        fault = faults[len(tries) % len(faults)] if too_slow in failed else too_slow
        failed[fault] += 1
        return fault()

    cli("init", "paper", file := tmp_path / "paper.toml")
    text = file.read_text(encoding="utf-8").replace("limit = 160", "limit = 1")
    text = text.replace('"http://127.0.0.1:11434/v1"', f'"{server.url}"\ntimeout = 3')
    (tmp_path / "gsm.jsonl").write_text('{"question": "Q", "answer": "a\\nb\\nc\\nd\\n#### 18"}')
    (tmp_path / "qa.json").write_text('[{"question": "Q", "answer": true}]')
    text = text.replace('"gsm8k"', '"gsm8k"\npath = "gsm.jsonl"').replace(
        "repeats = 2", "repeats = 1"
    )
    file.write_text(
        text.replace('"strategyqa"', '"strategyqa"\npath = "qa.json"'), encoding="utf-8"
    )
    for name, server.script in [("sound", sound), ("flaky", flaky)]:
        assert not Study(tmp_path / name).collect(file).problems
    assert len(failed) == 7
    assert 0.15 < failed.total() / tries.total() < 0.25
    found = transcripts(tmp_path / "sound")
    assert found == transcripts(tmp_path / "flaky")
    against = {c["name"]: c.get("against") for c in found[0]["study"]["conditions"]}
    assert len(found) == 4 * len(against) == 80
    assert against["group2"] == ["cot model=ernie35"]
    assert against["group5"] == ["cot model=gpt4", "group1"]


def test_widening_a_value_to_a_list_adds_only_the_new_values_calls(server, tmp_path):
    collected(tmp_path, server, SOLO + "\ntemperature = 0.5")
    assert len(collected(tmp_path, server, SOLO + "\ntemperature = [0.5, 0.9]")) == 2
    assert [request["temperature"] for request in server.requests] == [0.5, 0.9]


def test_many_old_failures_do_not_block_new_items(server, tmp_path):
    def script(request):
        number = int(text_of(request).split("What is ")[1].split()[0])
        return error(400, "no") if 0 < number < 70 else "4"

    server.script = script
    for count, done in [(70, 1), (75, 6)]:
        file = write_study(tmp_path, server.url, SOLO, questions=numbered(count))
        assert f"cot: {done} done" in cli("collect", file, "--out", tmp_path / "out").out


def test_columns_that_agents_never_see_are_named(server, tmp_path):
    file = write_study(tmp_path, server.url, SOLO)
    (tmp_path / "q.json").write_text('[{"question": "Q", "anwser": 4}]')
    said = cli("collect", file, "--out", tmp_path / "out", "--dry-run").out
    assert "Answers: 1 none. Not shown to agents: anwser." in said
