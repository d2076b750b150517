import json

import pytest

from ethogram import InputError
from ethogram.annotate.judge import batch_requests
from support import read_jsonl, write_jsonl
from support.judging import acts, finds_praise, labels_of, make_study, result_line, talk


@pytest.fixture
def study(tmp_path):
    return make_study(tmp_path, talk("t", "4.", "Bravo", "5.", "6.", ""), talk("twin", "4."))


@pytest.fixture
def lines(study, tmp_path):
    assert not study.annotate(judge="j", write_batch=tmp_path / "in.jsonl").problems
    return read_jsonl(tmp_path / "in.jsonl")


def answered(lines):
    return [result_line(line, finds_praise(line["body"])) for line in lines]


def test_results_are_joined_by_id_in_any_order(study, lines, tmp_path):
    assert len({line["custom_id"] for line in lines}) == len(lines) == 4
    assert (lines[0]["url"], lines[0]["body"]["model"]) == ("/v1/chat/completions", "j")
    results = write_jsonl(tmp_path / "out.jsonl", answered(lines)[::-1])
    for _ in range(2):
        assert not study.annotate(judge="j", read_batch=results).problems
    labels = labels_of(study)
    assert len(labels) == 6
    assert [key for key, label in labels.items() if label.values["encourage"]] == [("t", 1)]


def test_a_damaged_batch_keeps_what_it_can_and_live_calls_do_the_rest(
    study, lines, tmp_path, server
):
    rows = [
        answered(lines)[0],
        result_line(lines[1], "I would rather not."),
        {"custom_id": lines[2]["custom_id"], "response": None, "error": {"message": "expired"}},
        result_line({"custom_id": "foreign"}, acts()),
    ]
    text = "\r\n".join([*map(json.dumps, rows), "", json.dumps(answered(lines)[3])[:60]])
    (tmp_path / "out.jsonl").write_text(text, encoding="utf-8-sig", newline="")
    result = study.annotate(judge="j", read_batch=tmp_path / "out.jsonl")
    assert "2 failed, 1 wait" in result.problems[0] and "expired" in result.problems[0]
    assert "Skipped 1 result " in repr(result) and "line 6" in repr(result)
    server.script = finds_praise
    assert not study.annotate(judge="j", base_url=server.url).problems
    assert len(server.requests) == 3


def test_the_next_batch_holds_what_is_missing_less_a_refused_setting(study, lines, tmp_path):
    refusal = {"status_code": 400, "body": {"error": {"message": "Unsupported 'temperature'"}}}
    rows = [*answered(lines)[1:], {"custom_id": lines[0]["custom_id"], "response": refusal}]
    results = write_jsonl(tmp_path / "out.jsonl", rows)
    study.annotate(judge="j", read_batch=results, write_batch=tmp_path / "next.jsonl")
    [line] = read_jsonl(tmp_path / "next.jsonl")
    assert line["custom_id"] == lines[0]["custom_id"]
    assert "temperature" in lines[0]["body"] and "temperature" not in line["body"]


def test_a_result_for_a_turn_that_has_changed_is_not_used(study, lines, tmp_path):
    make_study(tmp_path, talk("t", "4.", "Bravo? No."))
    study.annotate(judge="j", read_batch=write_jsonl(tmp_path / "out.jsonl", answered(lines)))
    assert set(labels_of(study)) == {("t", 0), ("twin", 0)}


@pytest.mark.parametrize(("limit", "sizes"), [("MAX_REQUESTS", [3, 1]), ("MAX_BYTES", [2, 2])])
def test_a_batch_is_split_at_the_limits(study, lines, tmp_path, monkeypatch, limit, sizes):
    limits = {"MAX_REQUESTS": 3, "MAX_BYTES": 2.5 * len(json.dumps(lines[0]))}
    monkeypatch.setattr(batch_requests, limit, limits[limit])
    study.annotate(judge="j", write_batch=tmp_path / "b.jsonl")
    parts = [read_jsonl(tmp_path / name) for name in ("b.jsonl", "b-2.jsonl")]
    assert [len(part) for part in parts] == sizes
    assert parts[0] + parts[1] == lines


def test_the_wrong_file_or_judge_is_refused(study, lines, tmp_path):
    results = write_jsonl(tmp_path / "out.jsonl", answered(lines))
    with pytest.raises(InputError, match="not its requests"):
        study.annotate(judge="j", read_batch=tmp_path / "in.jsonl")
    with pytest.raises(InputError, match="no custom_id fits"):
        study.annotate(judge="k", read_batch=results)
    with pytest.raises(InputError, match="holds the results"):
        study.annotate(judge="j", read_batch=results, write_batch=results)
    assert not labels_of(study) and not labels_of(study, "judge:k")
