import sqlite3
from contextlib import closing

import pytest

from support import cli, write_jsonl


@pytest.fixture
def out(tmp_path):
    logs = write_jsonl(tmp_path / "a.jsonl", [{"turns": [{"speaker": "a", "text": "hi"}]}])
    assert cli("import", logs, "--out", tmp_path / "out").status == 0
    return tmp_path / "out"


def test_a_newer_format_is_refused_and_left_alone(out):
    with closing(sqlite3.connect(out / "study.db")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
        db.execute("PRAGMA user_version = 2")
    before = (out / "study.db").read_bytes()
    ran = cli("annotate", out)
    assert ran.status == 2 and "Upgrade ethogram" in ran.err
    assert (out / "study.db").read_bytes() == before


def test_a_damaged_store_is_named(out):
    (out / "study.db").write_bytes(b"not a database, " * 100)
    ran = cli("export", out, out / "c.jsonl")
    assert ran.status == 2 and "study.db" in ran.err


def test_a_folder_with_no_study_is_not_made_into_one(tmp_path):
    ran = cli("annotate", tmp_path / "typo")
    assert ran.status == 2 and "holds no study" in ran.err
    assert not (tmp_path / "typo").exists()
