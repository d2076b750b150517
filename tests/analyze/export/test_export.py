import csv
import json

import pandas as pd
import pytest

import ethogram
from ethogram.core.codebook import builtin_codebook
from ethogram.core.records import Label, Labeller
from ethogram.core.store import open_store
from support import cli, read_jsonl, write_jsonl

BOOK = builtin_codebook()
USED = {
    "model": "m",
    "settings": {"temperature": 1},
    "usage": {"input_tokens": 9, "output_tokens": 2},
}
TURNS = [
    {"speaker": "user", "text": "2+2?"},
    {"speaker": "工作者", "role": "worker", "text": "=2+2, so 5", "answer": "5", **USED},
    {"speaker": "Bo", "text": "我同意。It is 4.", "answer": "4", "sees": [0]},
]
LINES = [
    {"id": "t1", "item": "007", "condition": "team", "gold": "4", "correct": 1, "turns": TURNS},
    {"id": "t2", "condition": "solo", "turns": [{"speaker": "Bo", "text": "None"}]},
]


def label(study, name, kind, **agrees):
    labels = [
        Label(
            transcript="t1",
            turn=int(turn[-1]),
            values=dict.fromkeys(BOOK.acts, False) | {"agree": shown},
            evidence={"agree": [(0, 4)]} if shown else {},
        )
        for turn, shown in agrees.items()
    ]
    with open_store(study.dir, write=True) as store:
        store.put_labels(
            Labeller(name=name, kind=kind, version="v7", codebook=BOOK.version), labels
        )


@pytest.fixture
def bare(tmp_path):
    study = ethogram.Study(tmp_path / "study")
    study.import_logs(write_jsonl(tmp_path / "logs.jsonl", LINES))
    return study


@pytest.fixture
def study(bare):
    label(bare, "builtin", "builtin", turn1=False, turn2=False)
    label(bare, "judge:m", "judge", turn2=True)
    return bare


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_table_has_a_row_a_turn_with_its_final_labels(study, tmp_path):
    study.export(path := tmp_path / "c.csv")
    table = rows(path)
    assert ",".join(list(table[0])[:10]) == (
        "transcript,turn,item,condition,speaker,role,kind,text,answer,correct"
    )
    assert set(BOOK.columns) < set(table[0])
    shown = ("turn", "role", "correct", "answer_correct", "agree", "labeller", "evidence")
    assert [[row[name] for name in shown] for row in table] == [
        ["0", "user", "1", "", "", "", ""],
        ["1", "worker", "1", "0", "0", "builtin", ""],
        ["2", "Bo", "1", "1", "1", "judge:m", '{"agree": ["我同意。"]}'],
        ["0", "Bo", "", "", "", "", ""],
    ]
    assert [table[1][name] for name in ("text", "temperature", "input_tokens")] == [
        "'=2+2, so 5",
        "1.0",
        "9",
    ]


def test_json_lines_shows_final_labels_on_the_turn(study, tmp_path):
    study.export(path := tmp_path / "c.jsonl")
    task, _, last = read_jsonl(path)[0]["turns"]
    assert "labels" not in task
    assert (last["labels"]["agree"], last["labeller"]) == (1, "judge:m")
    assert last["evidence"] == {"agree": ["我同意。"]}


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx", "parquet", "convokit"])
def test_every_format_imports_again_with_its_labels(study, tmp_path, ending):
    study.export(path := tmp_path / f"c.{ending}")
    again = ethogram.Study(tmp_path / "again")
    assert again.import_logs(path).problems == []
    pd.testing.assert_frame_equal(again.turns(), study.turns())
    assert "Skipped 2 transcripts" in repr(study.import_logs(path))


def test_an_import_does_not_displace_the_studys_own_labeller(study, tmp_path):
    study.export(path := tmp_path / "c.jsonl")
    path.write_text(path.read_text("utf-8").replace('"v7"', '"v1"'), "utf-8")
    assert "stored but not used" in repr(study.import_logs(path))
    assert set(study.turns().labeller_version.dropna()) == {"v7"}


@pytest.mark.parametrize(
    ("filters", "kept"),
    [
        ({"condition": "solo"}, ["t2:0"]),
        ({"role": ["worker", "Bo"], "condition": "team"}, ["t1:1", "t1:2"]),
        ({"behaviour": "agree"}, ["t1:2"]),
        ({"behaviour": "agree", "role": "worker"}, []),
    ],
)
def test_filters_keep_rows(study, tmp_path, filters, kept):
    study.export(path := tmp_path / "c.parquet", **filters)
    table = pd.read_parquet(path)
    assert [f"{t}:{n}" for t, n in zip(table.transcript, table.turn, strict=True)] == kept


def test_filtered_turns_keep_their_numbers(study, tmp_path):
    study.export(path := tmp_path / "c.jsonl", behaviour="agree")
    [line] = read_jsonl(path)
    assert [turn["match"] for turn in line["turns"]] == [False, False, True]
    study.export(path := tmp_path / "c.csv", behaviour="agree")
    (again := ethogram.Study(tmp_path / "again")).import_logs(path)
    assert again.turns().query("kind == 'speech'").turn.tolist() == [2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["c.xlsx", "--role", "workr"], 'Did you mean "worker"'),
        (["c.csv", "--condition", "teem"], 'Did you mean "team"'),
        (["c.csv", "--behaviour", "agree"], "Run `ethogram annotate` first"),
        (["c.docx"], "end the name in one of"),
        (["study/study.db"], "is the study itself"),
        (["study"], "is the study itself"),
    ],
)
def test_a_bad_request_writes_nothing(bare, tmp_path, arguments, message):
    before = set(tmp_path.rglob("*"))
    ran = cli("export", bare.dir, tmp_path / arguments[0], *arguments[1:])
    assert ran.status == 2 and message in ran.err
    assert set(tmp_path.rglob("*")) == before


def test_convokit_lists_its_metadata_and_chains_its_replies(study, tmp_path):
    study.export(folder := tmp_path / "corpus")
    utterances = read_jsonl(folder / "utterances.jsonl")
    assert [u["reply-to"] for u in utterances] == [None, "t1:0", "t1:1", None]
    index = json.loads((folder / "index.json").read_text())
    assert index["utterances-index"]["agree"] == ["<class 'int'>"]
    assert json.loads((folder / "conversations.json").read_text())["t1"]["meta"]["gold"] == "4"


def test_the_card_says_what_is_there_and_what_was_measured(study, tmp_path):
    def card():
        study.export(tmp_path / "c.csv")
        return (tmp_path / "c.csv.card.md").read_text("utf-8")

    first = card()
    for fact in (
        "| logs.jsonl | 2 |",
        "| team | 1 | 1 | 0 | 0 |",
        "| judge:m | judge | v7 |  | 1 |",
    ):
        assert fact in first
    assert BOOK.version in first and "No agreement was measured" in first
    label(study, "coder:a", "reference", turn1=False, turn2=True)
    second = card()
    assert "| final | all | agree | 2 | 1 | 1.00 | 1.00 | 1.00 |" in second
    assert "No agreement was measured" not in second
