import pytest

from support import cli, write_jsonl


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


def test_the_example_never_enters_a_users_study(tmp_path, logs):
    cli("import", logs, "--out", tmp_path / "out")
    ran = cli("example", "--out", tmp_path / "out")
    assert ran.status == 2 and "another study" in ran.err
