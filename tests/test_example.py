from collections import Counter

import pytest

from ethogram import Study
from support import ROOT, cli, read_jsonl, write_jsonl


@pytest.fixture
def logs(tmp_path):
    return write_jsonl(tmp_path / "a.jsonl", [{"turns": [{"speaker": "a", "text": "hi"}]}])


def test_the_example_gives_a_marked_report_and_takes_in_no_other_transcripts(tmp_path, logs):
    out = tmp_path / "out"
    ran = cli("example", "--out", out, "--language", "zh")
    assert ran.status == 0 and "model-written" in ran.out
    assert "由模型撰写" in (out / "report.html").read_text(encoding="utf-8")
    assert len(list(out.glob("figures/*.png"))) >= 5
    for command in (["import", logs], ["collect", "team"], ["run", "team"]):
        refused = cli(*command, "--out", out)
        assert refused.status == 2 and "holds the example" in refused.err


def test_the_english_example_is_the_whole_recording_of_its_study_file(tmp_path):
    folder = ROOT / "data" / "example"
    recorded = read_jsonl(folder / "en.jsonl")
    plan = Study(tmp_path).collect(folder / "study.toml", dry_run=True).tables["plan"]
    planned = dict(zip(plan["condition"], plan["transcripts"], strict=True))
    assert Counter(transcript["condition"] for transcript in recorded) == planned
    turns = [turn for transcript in recorded for turn in transcript["turns"]]
    assert all(turn["model"].startswith("SmolLM2") and turn["usage"] for turn in turns)


def test_the_english_example_gives_what_the_manual_says(tmp_path):
    result = Study(tmp_path).example()
    assert list(result.tables["accuracy"]["correct"]) == [26, 14, 19, 15]
    assert "30.0 points lower (−52.0 to −8.0, p = 0.041)" in repr(result)
    assert len(result.figures) >= 5


def test_the_example_never_enters_a_users_study(tmp_path, logs):
    cli("import", logs, "--out", tmp_path / "out")
    ran = cli("example", "--out", tmp_path / "out")
    assert ran.status == 2 and "another study" in ran.err


def test_two_studies_in_one_folder_keep_their_notices_and_are_not_taken_for_one(tmp_path):
    study = Study(tmp_path)
    study.import_logs(sorted((ROOT / "data" / "example").glob("*.jsonl")))
    result = study.analyze()
    for words in ("SmolLM2", "evidence of nothing", "13 items have more than one gold answer"):
        assert words in repr(result)
    assert "Several conditions are baselines, so none is set against team, peers" in repr(result)
    assert "temperature" not in set(result.tables["ablations"]["factor"])
