"""The studies that are measured, and a look into their stores."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path

from measuring import Bench, ethogram

STUDY = """
language = "en"
repeats = {repeats}
budget = {calls}

[models.m]
name = "m"
base_url = "{url}"
concurrency = {concurrency}
input_price = 10_000  # One for each call, so that the budget counts calls.
output_price = 0

[[tasks]]
name = "arithmetic"
limit = {questions}

[[conditions]]
name = "only"
protocol = "{protocol}"
model = "m"
"""
CONTENTS = """
SELECT key, body FROM replies
UNION ALL SELECT id, body FROM transcripts
UNION ALL SELECT labeller, body FROM labels
"""


def write_study(bench: Bench, url: str, **settings: object) -> Path:
    usual = {"repeats": 1, "calls": 10**9, "concurrency": 64, "protocol": "solo"}
    path = bench.scratch / "study.toml"
    path.write_text(STUDY.format(url=url, **usual | settings), "utf-8")
    return path


def write_logs(bench: Bench, turns: int) -> Path:
    """`mast_ag2` over and over, under new ids, as JSON Lines with nothing read from it yet."""
    original, path = bench.scratch / "mast_ag2.jsonl", bench.scratch / f"{turns}.jsonl"
    if not original.exists():
        ethogram("export", bench.imported("mast_ag2"), original)
    with path.open("w", encoding="utf-8") as logs:
        for chat in _copies(original):
            print(json.dumps(chat), file=logs)
            if (turns := turns - len(chat["turns"])) <= 0:
                break
    return path


def _copies(original: Path) -> Iterator[dict]:
    for copy in count():
        with original.open(encoding="utf-8") as lines:
            for chat in map(json.loads, lines):
                said = [{"speaker": t["speaker"], "text": t["text"]} for t in chat["turns"]]
                kept = {key: chat.get(key) for key in ("condition", "question", "gold")}
                ids = {key: f"{copy}/{chat[key]}" for key in ("id", "item")}
                yield ids | kept | {"turns": said}


def query(study: Path, sql: str) -> list[tuple[object, ...]]:
    with closing(sqlite3.connect(study / "study.db")) as db:
        return db.execute(sql).fetchall()


def fingerprints(study: Path) -> set[int]:
    """One for each reply, transcript and label that is committed."""
    if not (study / "study.db").exists():
        return set()
    with closing(sqlite3.connect(study / "study.db")) as db:
        return set(map(hash, db.execute(CONTENTS)))
