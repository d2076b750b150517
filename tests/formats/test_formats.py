"""A study that a release stored opens whole in every later one."""

import shutil
import sqlite3
from contextlib import closing
from io import StringIO
from pathlib import Path

import pandas as pd
import pytest

from ethogram import Study
from ethogram.core.models.messages import Reply
from ethogram.core.store import FORMAT, open_store


@pytest.fixture(params=range(1, FORMAT + 1))
def study(request, tmp_path):
    return Study(shutil.copytree(Path(__file__).parent / str(request.param), tmp_path / "study"))


def assert_holds(table, path):
    """Later releases may add columns."""
    stored = pd.read_csv(path)
    found = pd.read_csv(StringIO(table.to_csv(index=False)))
    pd.testing.assert_frame_equal(found[stored.columns], stored)


def test_its_turns_and_final_labels_are_the_same(study):
    assert_holds(study.turns(), study.dir / "turns.csv")


def test_every_labeller_and_sheet_is_kept(study):
    scores = study.validate().tables["scores"]
    assert_holds(scores[scores["language"] == "all"], study.dir / "scores.csv")
    assert {"rules", "builtin", "trained", "judge:judge"} < set(scores["labeller"])


def test_its_study_file_needs_no_new_call(study):
    plan = study.collect(study.dir / "study.toml", dry_run=True).tables["plan"]
    assert len(plan) == 5 and not plan["transcripts"].any()


def test_its_replies_can_be_read(study):
    with open_store(study.dir) as store, closing(sqlite3.connect(study.dir / "study.db")) as db:
        replies = [store.reply(key, Reply) for (key,) in db.execute("SELECT key FROM replies")]
    assert len(replies) > 50 and all(reply.text for reply in replies)


def test_the_work_goes_on(study, tmp_path):
    assert not study.annotate().problems
    assert "independent of the earlier" in repr(study.sample(tmp_path / "more.csv", seed=1))
    assert "Kept" in repr(study.validate(study.dir / "turns.csv"))
    tables = study.analyze().tables
    assert tables["accuracy"].set_index("condition")["correct"]["team"] == 2
    assert "warmth" in set(tables["rates_corrected"]["behaviour"])
