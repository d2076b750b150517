"""What real servers do, played at the HTTP boundary."""

import time
from email.utils import formatdate

import pytest

from ethogram.core.models.faults import classify
from ethogram.core.models.line import Halt
from ethogram.core.models.model import Model
from support import cli
from support.collecting import SOLO, in_turn, numbered, transcripts, write_study
from support.server import DROP, Raw, Server, completion, error

QUOTA = "You exceeded your current quota, please check your plan and billing details."


@pytest.fixture
def run(server, tmp_path):
    def collect(condition=SOLO, url=server.url, **options):
        file = write_study(tmp_path, url, condition, **options)
        return cli("collect", file, "--out", tmp_path / "out")

    return collect


@pytest.fixture
def waits(monkeypatch):
    """Every pause that a run asks for, none of which is really waited out."""
    asked, wait = [], Halt.wait

    async def record(self, seconds):
        asked.extend([seconds] if seconds > 0 else [])
        await wait(self, 0)

    monkeypatch.setattr(Halt, "wait", record)
    return asked


def only_turn(tmp_path):
    [transcript] = transcripts(tmp_path / "out")
    return transcript["turns"][0]


@pytest.mark.parametrize(
    "fault",
    [
        error(429, "Rate limit reached"),
        error(
            429, "Allocated quota exceeded, please increase your quota limit.", "insufficient_quota"
        ),
        error(408, "timeout"),
        error(529, "overloaded"),
        Raw(502, b"<html>Bad gateway</html>"),
        Raw(200, b"<html>"),
        Raw(200, {"error": {"message": "upstream failed"}}),
        Raw(200, {"choices": None}),
        Raw(200, {"choices": []}),
        Raw(200, {"choices": [None]}),
        Raw(200, b'{"choices"', {"Content-Length": 500, "Connection": "close"}),
        completion(None),
        DROP,
    ],
)
def test_a_passing_fault_is_retried_with_backoff(server, run, waits, tmp_path, fault):
    server.script = in_turn(solo=[fault] * 4 + ["4"])
    assert run().status == 0
    assert only_turn(tmp_path)["text"] == "4"
    assert len(waits) == 4 and waits == sorted(waits)


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(server, run, waits, as_date):
    after = formatdate(time.time() + 300, usegmt=True) if as_date else "300"
    server.script = in_turn(solo=[error(429, "wait", Retry_After=after), "4"])
    assert run().status == 0
    assert waits == [pytest.approx(300, abs=60)]


def test_the_rate_limit_spaces_calls(run, waits):
    assert run(questions=numbered(4), model="requests_per_minute = 0.1").status == 0
    assert waits == pytest.approx([600, 1200, 1800], abs=60)


@pytest.mark.parametrize(
    ("fault", "fix"),
    [
        (error(401, "Incorrect API key provided"), "api_key_env"),
        (error(404, 'model "solo" not found, try pulling it first'), 'has "solo"'),
        (error(400, "Model Not Exist"), 'has "solo"'),
        (Raw(307, b"", {"Location": "/elsewhere"}), "base_url"),
        (error(400, "API key not valid"), "api_key_env"),
        (error(429, "余额不足，请充值"), "credit"),
        (error(402, "Insufficient Balance"), "credit"),
        (error(400, "Your credit balance is too low"), "credit"),
        (error(429, QUOTA, "insufficient_quota"), "credit"),
        (error(429, "come back tomorrow", Retry_After="86400"), "86400 s"),
        (error(400, "Unrecognized request argument supplied: top_k"), '"top_k"'),
    ],
)
def test_a_lasting_fault_stops_the_run_with_the_fix(server, run, waits, fault, fix):
    server.script = lambda request: fault
    ran = run(questions=numbered(50), model="concurrency = 1\nextra = { top_k = 5 }")
    assert ran.status == 1 and fix in ran.err
    assert len(server.requests) <= 6


def test_spent_quota_is_final_on_openai_and_passing_on_dashscope():
    dashscope = Model(name="m", base_url="https://dashscope.aliyuncs.com/compatible-mode/v1")
    assert classify(Model(name="m"), 429, "insufficient_quota").kind == "fatal"
    assert classify(dashscope, 429, "insufficient_quota").kind == "throttled"


def test_a_dead_server_stops_the_run(run, waits):
    with Server() as gone:
        pass
    ran = run(url=gone.url, questions=numbered(50))
    assert ran.status == 1 and "Start the server" in ran.err and "failed" not in ran.err


def test_a_model_that_never_answers_is_not_tried_for_every_item(server, run, waits):
    server.script = lambda request: error(500, "boom")
    assert run(questions=numbered(200), model="retries = 0\nconcurrency = 1").status == 1
    assert len(server.requests) < 60


@pytest.mark.parametrize(
    "filtered",
    [
        completion(None, "content_filter"),
        error(400, "Content Exists Risk"),
        error(403, "Your input was flagged"),
        error(400, "Input data may be unsuitable", "data_inspection_failed"),
    ],
)
def test_a_filtered_reply_is_marked_and_never_reused(server, run, tmp_path, filtered):
    server.script = in_turn(solo=[filtered, "4"])
    assert run().status == 1
    [transcript] = transcripts(tmp_path / "out")
    assert (transcript["status"], transcript.get("correct")) == ("failed", None)
    assert transcript["turns"][0]["finish"] == "filtered"
    assert run().status == 0


@pytest.mark.parametrize(
    "reply", [completion("So far 4", "length"), completion(None, "length", reasoning_content="4")]
)
def test_a_reply_that_is_cut_off_is_marked_and_wrong(server, run, tmp_path, reply):
    server.script = lambda request: reply
    assert "cut off" in run().out
    [transcript] = transcripts(tmp_path / "out")
    assert (transcript["turns"][0]["finish"], transcript["correct"]) == ("cut_off", False)


def test_odd_but_usable_replies(server, run, tmp_path):
    blocks = [{"type": "thinking", "thinking": "hm"}, {"type": "text", "text": "\ud800 4"}]
    server.script = lambda request: completion(blocks, usage=None)
    assert run().status == 0
    turn = only_turn(tmp_path)
    assert (turn["text"], turn["reasoning"], turn.get("usage")) == ("\ufffd 4", "hm", None)


def test_only_what_is_asked_for_is_sent(server, run, tmp_path):
    run(model="max_tokens = 9\nextra = { top_k = 5, thinking = { type = 'disabled' } }")
    [request] = server.requests
    assert request.keys() == {"model", "messages", "seed", "max_tokens", "top_k", "thinking"}
    assert only_turn(tmp_path)["settings"] == {
        k: v for k, v in request.items() if k not in ("model", "messages")
    }


@pytest.mark.parametrize(
    ("refused", "complaint", "sent"),
    [
        (
            "max_tokens",
            "'max_tokens' is not supported. Use 'max_completion_tokens'.",
            {"max_completion_tokens", "temperature", "seed"},
        ),
        (
            "temperature",
            "'temperature' does not support 0.0 with this model.",
            {"max_tokens", "seed"},
        ),
        ("seed", 'Unknown name "seed"', {"max_tokens", "temperature"}),
    ],
)
def test_a_refused_setting_is_reported_and_stored(server, run, tmp_path, refused, complaint, sent):
    server.script = lambda request: error(400, complaint) if refused in request else "4"
    ran = run(model="max_tokens = 9\ntemperature = 0")
    assert ran.status == 0 and refused.replace("max_", "max_completion_") in ran.out
    assert only_turn(tmp_path)["settings"].keys() == sent | {"fallbacks"}


def test_a_local_server_is_reached_without_the_proxy(server, run, monkeypatch):
    with Server() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url.removesuffix("/v1"))
        assert run().status == 0
    assert server.requests and not proxy.requests


@pytest.mark.parametrize(
    ("complaint", "given"),
    [("temperature must be in (0, 1]", "0"), ("temperature is not supported", "[0.5, 1.5]")],
)
def test_a_temperature_under_study_or_out_of_range_is_never_dropped(server, run, complaint, given):
    server.script = lambda request: error(400, complaint)
    ran = run(f"{SOLO}\ntemperature = {given}")
    assert ran.status == 1 and 'refuses "temperature"' in ran.err
    assert all("temperature" in request for request in server.requests)


def test_a_template_with_no_system_role(server, run):
    refusal = error(500, "System role not supported")
    server.script = lambda request: refusal if request["messages"][0]["role"] == "system" else "4"
    assert "no system role" in run().out
    assert server.requests[-1]["messages"][0]["content"].startswith("Think step by step")


def test_a_refused_name_field_stops_the_run(server, run):
    refusal = error(422, "messages.2.name: Extra inputs are not permitted")
    server.script = lambda request: (
        refusal if any("name" in m for m in request["messages"]) else "4"
    )
    ran = run('name = "p"\nprotocol = "peers"\nmodel = "a"\nnames = "field"')
    assert ran.status == 1 and 'names = "prefix"' in ran.err


def test_silent_truncation_of_a_long_prompt_is_noticed(run):
    assert "context length" in run(questions=[("word " * 5000, "4")]).out


def test_an_overlong_prompt_costs_only_its_item(server, run):
    server.script = in_turn(
        solo=[error(400, "maximum context length exceeded; lower max_tokens"), "4"]
    )
    ran = run(questions=numbered(3), model="max_tokens = 9")
    assert ran.status == 1 and "2 done" in ran.out and len(server.requests) == 3


def test_openais_key_goes_to_no_other_host(server, run, monkeypatch):
    for name in ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"]:
        monkeypatch.setenv(f"OPENAI_{name}", "SECRET")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: SECRET")
    assert run().status == 0
    assert "SECRET" not in str(server.headers)


def test_a_key_that_the_server_echoes_reaches_no_file_and_no_message(
    server, run, tmp_path, monkeypatch
):
    monkeypatch.setenv("MY_KEY", "SECRET123\n")
    server.script = lambda request: error(400, "bad request from SECRET123")
    ran = run(model='api_key_env = "MY_KEY"')
    assert server.headers[0]["authorization"] == "Bearer SECRET123"
    assert "[key]" in ran.err and "SECRET" not in ran.out + ran.err
    assert all(b"SECRET" not in path.read_bytes() for path in (tmp_path / "out").iterdir())


def test_anthropic(server, run, waits, tmp_path, monkeypatch):
    pytest.importorskip("anthropic")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "HOME")
    monkeypatch.setenv("MY_KEY", "MINE")
    blocks = [{"type": "thinking", "thinking": "hm"}, {"type": "text", "text": "Answer: 4"}]
    usage = {"input_tokens": 5, "cache_read_input_tokens": 20, "output_tokens": 3}
    reply = Raw(200, {"content": blocks, "stop_reason": "end_turn", "usage": usage})
    server.script = in_turn(
        solo=[error(529, "Overloaded"), error(400, "temperature: not permitted"), reply]
    )
    ran = run(model='provider = "anthropic"\napi_key_env = "MY_KEY"\ntemperature = 0.5')
    assert ran.status == 0 and "refuses the temperature" in ran.out
    assert server.paths[-1] == "/v1/messages"
    assert "MINE" in str(server.headers) and "HOME" not in str(server.headers)
    assert server.requests[-1].keys() == {"model", "system", "messages", "max_tokens"}
    turn = only_turn(tmp_path)
    assert (turn["reasoning"], turn["answer"]) == ("hm", "4")
    assert turn["usage"] == {"input_tokens": 25, "output_tokens": 3}
