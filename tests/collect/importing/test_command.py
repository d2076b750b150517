import json
import zipfile

import pytest

import ethogram
from support import cli, write_jsonl


def line(text="The answer is 4.", **fields):
    record = {"question": "2+2?", "turns": [{"speaker": "A", "text": text}]} | fields
    return json.dumps(record) + "\n"


def test_given_ids_and_grades_are_kept_and_the_rest_is_graded(read):
    lines = line(id=7, item="007", gold=5, correct=True) + line(id="b", gold="5") + line(id="c")
    first, second, third = read("a.jsonl", lines).transcripts
    assert (first.id, first.item.id, first.item.gold, first.source) == ("7", "007", "5", "a.jsonl")
    assert [t.correct for t in (first, second, third)] == [True, False, None]


def test_regrading_overturns_a_flag_also_on_a_second_import(save, load):
    path = save("a.jsonl", line(gold="5", correct=True))
    assert load(path, into="s").only.correct is True
    again = load(path, into="s", regrade=True)
    assert again.only.correct is False
    assert "overturned the given grade of 1" in repr(again.result)
    assert load(path, into="s").only.correct is False


def test_own_format_recognises_what_is_not_speech_unless_a_kind_is_given(read):
    output = "exitcode: 0 (execution succeeded)\nCode output: 4"
    turns = [
        {"speaker": "A", "text": "2+2?"},
        {"speaker": "B", "text": output},
        {"speaker": "B", "text": output, "kind": "speech"},
        {"speaker": "B", "text": None},
    ]
    kinds = [kind for _, kind in read("a.jsonl", line(turns=turns)).kinds]
    assert kinds == ["task", "tool", "speech", "framework"]


def test_subfolders_are_conditions_whose_items_pair(save, load):
    save("cot/1.json", line())
    logs = save("team/9.json", line(question=" 2+2? ")).parents[1]
    cot, team = load(logs).transcripts
    assert (cot.condition, team.condition) == ("cot", "team")
    assert cot.item.id == team.item.id
    assert {t.condition for t in load(logs, condition="all").transcripts} == {"all"}


def test_equal_files_in_folders_with_one_name_stay_apart(save, load):
    save("cot/seed1/1.json", line())
    logs = save("team/seed1/1.json", line()).parents[2]
    assert [t.condition for t in load(logs).transcripts] == ["cot/seed1", "team/seed1"]


def test_a_file_adds_nothing_the_second_time_by_any_route(save, load):
    path = save("a.jsonl", line() + line() + line("5"))
    assert [t.repeat for t in load(path.parent, into="s").transcripts] == [0, 1, 2]
    for route in (path.parent, path, save("../other/copy.jsonl", path.read_bytes())):
        again = load(route, into="s")
        assert len(again.transcripts) == 3
        assert "Skipped 3 transcripts" in repr(again.result)


def test_a_file_that_grew_adds_only_what_is_new(save, load):
    load(save("a.jsonl", line(id="t1")), into="s")
    grown = load(save("a.jsonl", line(id="t1") + line(id="t2")), into="s")
    assert [(t.id, t.condition) for t in grown.transcripts] == [("t1", "logs"), ("t2", "logs")]


def test_two_transcripts_with_one_id_are_both_kept_once(save, load):
    first = save("a.jsonl", line("one", id="t") + line("two", id="t"))
    second = save("b.jsonl", line("three", id="t"))
    for _ in range(2):
        done = load(first, second, into="s")
        found = [(t.id, t.turns[0].text) for t in done.transcripts]
        assert found == [("t", "one"), ("t~2", "two"), ("t~3", "three")]


def test_a_torn_line_and_a_bad_file_cost_only_themselves(save, tmp_path):
    torn = '{"turns": [{"speaker": "甲", "text": "你好'.encode()[:-1]
    save("a.jsonl", (line() + line("5")).encode() + torn)
    logs = save("b.json", '{"messages": [').parent
    ran = cli("import", logs, "--out", tmp_path / "s")
    assert ran.status == 1
    assert "Imported 2 transcripts" in ran.out
    assert "Turns: 2 speech, 0 task" in ran.out and "Speakers: A (2)" in ran.out
    assert "a.jsonl, line 3 is cut short" in ran.err and "b.json is cut short" in ran.err


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"turns": [{"text": "x"}]}, "turns[0].speaker: Field required"),
        ({"turns": [{"speaker": "A", "text": "x", "sees": [0]}]}, "turn 0 sees [0]"),
        ({"turns": []}, "has no turns"),
        ({"correct": "maybe"}, '"maybe" is neither yes nor no'),
        ({"ethogram": 99}, "Upgrade"),
    ],
)
def test_a_bad_line_is_named_with_its_fault(read, record, message):
    done = read("a.jsonl", line() + line(**record))
    [problem] = done.result.problems
    assert "a.jsonl, line 2" in problem and message in problem
    assert len(done.transcripts) == 1


def test_what_is_no_log_is_skipped_without_failing(save, tmp_path):
    for name in ("LICENSE", "README.zh-CN.md", ".hidden/a.json", "plot.png", "~$a.xlsx"):
        save(name, "Note: nothing")
    logs = save("a.jsonl", line()).parent
    for _ in range(2):
        assert cli("import", logs, "--out", logs / "out").status == 0
        assert cli("export", logs / "out", logs / "out" / "corpus.csv").status == 0
    assert len(ethogram.Study(logs / "out").turns()) == 1


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", "[" * 100_000, "nested past the limit of 100"),
        ("a.json", '{"turns": [], "x": ' + "[" * 150 + "]" * 150 + "}", "nested past the limit"),
        ("a.json", '{"settings": {"a": [1]}}', "no transcript in a known format"),
        ("a.txt", "Dear all,\nNote: this is a letter.\n", "no transcript in a known format"),
        ("a.md", "# Notes\n## Install\nRun it.\n## Usage\nUse it.", "no transcript"),
        ("a.txt", "", "is empty"),
        ("a.xlsx", "not a workbook", "damaged"),
        ("a.parquet", "not Parquet", "damaged"),
        ("a.eval", "not an archive", "damaged"),
        ("a.xls", "old", "Save it as .xlsx"),
    ],
    ids=lambda value: value[:20],
)
def test_unusable_input_makes_no_study(save, tmp_path, name, content, message):
    ran = cli("import", save(name, content), "--out", tmp_path / "s")
    assert ran.status == 2 and name in ran.err and message in ran.err
    assert not (tmp_path / "s").exists()


def test_an_oversized_file_or_archive_is_refused_unread(save, load):
    large = save("a.json", "")
    with large.open("wb") as file:
        file.truncate(600_000_000)
    with pytest.raises(ethogram.InputError, match="limit of 500 MB"):
        load(large)
    with zipfile.ZipFile(packed := save("a.eval", ""), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("header.json", bytes(60_000_000))
    with pytest.raises(ethogram.InputError, match="unpacks to 60 MB"):
        load(packed)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030", "big5"])
def test_json_lines_in_any_encoding(read, encoding):
    text = "我同意你的看法，這個答案是正確的。"
    record = json.dumps({"turns": [{"speaker": "工作者", "text": text}]}, ensure_ascii=False)
    assert read("a.jsonl", f"\r\n{record}\r\n".encode(encoding)).said == [("工作者", text)]


def test_half_an_emoji_is_stored_and_found_again(save, load):
    path = save("a.jsonl", line("cut \ud83d", id="\ud83d"))
    load(path, into="s")
    assert load(path, into="s").said == [("A", "cut \ufffd")]


def test_a_file_that_goes_into_a_second_condition_is_said_to_count_twice(tmp_path):
    logs = write_jsonl(tmp_path / "a.jsonl", [{"turns": [{"speaker": "A", "text": "Hi."}]}])
    assert "twice" not in cli("import", logs, "--out", tmp_path / "out", "--condition", "x").out
    again = cli("import", logs, "--out", tmp_path / "out", "--condition", "y")
    assert "also in x, and now count twice" in again.out
