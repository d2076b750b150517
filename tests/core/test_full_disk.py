"""SQLite's limit on pages gives the same error as a full disk."""

import sqlite3

import pytest
from pandas.testing import assert_frame_equal

from ethogram import Study
from ethogram.annotate import labelling
from support import cli, write_jsonl
from support.collecting import SOLO, numbered, write_study


@pytest.fixture
def fills_and_resumes(monkeypatch):
    """Runs a command with room for so many pages of 4 KB, and then again with enough."""
    connect = sqlite3.connect

    def run(pages, *command):
        def cramped(*arguments, **options):
            db = connect(*arguments, **options)
            db.execute(f"PRAGMA max_page_count = {pages}")
            return db

        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", cramped)
            full = cli(*command)
        assert full.status == 1
        assert "disk is full" in full.err and "run the same command again" in full.err
        resumed = cli(*command)
        assert resumed.status == 0
        return resumed.out

    return run


@pytest.fixture
def logs(tmp_path):
    chats = [{"turns": [{"speaker": "a", "text": f"It is {n}."}] * 5} for n in range(100)]
    return write_jsonl(tmp_path / "logs.jsonl", chats)


def test_collect_repeats_only_the_calls_in_flight(server, tmp_path, fills_and_resumes):
    study = write_study(tmp_path, server.url, SOLO, questions=numbered(200))
    out = fills_and_resumes(30, "collect", study, "--out", tmp_path / "out")
    assert "200 of 200 transcripts" in out
    assert len(server.requests) <= 200 + 2 * 8


@pytest.mark.parametrize("pages", [3, 16], ids=["for the tables", "for the transcripts"])
def test_import_has_no_room(tmp_path, logs, fills_and_resumes, pages):
    fills_and_resumes(pages, "import", logs, "--out", tmp_path / "out")
    Study(tmp_path / "roomy").import_logs(logs)
    assert_frame_equal(Study(tmp_path / "out").turns(), Study(tmp_path / "roomy").turns())


def test_annotate_keeps_its_batches(tmp_path, logs, fills_and_resumes, monkeypatch):
    monkeypatch.setattr(labelling, "BATCH", 20)
    study = Study(tmp_path / "out")
    study.import_logs(logs)
    pages = (study.dir / "study.db").stat().st_size // 4096 + 25
    out = fills_and_resumes(pages, "annotate", study.dir)
    assert 0 < int(out.split()[1]) < 500
    assert study.turns().labeller.tolist() == ["builtin"] * 500
