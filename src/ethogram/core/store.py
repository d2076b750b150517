"""A study's one SQLite file. Every write is committed before its method returns."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import takewhile
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from ethogram.core.atomic import replacing
from ethogram.core.errors import EthogramError, InputError
from ethogram.core.records import Condition, Label, Labeller, Record, Transcript, storable

FORMAT = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE replies (key TEXT PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE documents (name TEXT PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE conditions (name TEXT PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE transcripts (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, condition TEXT NOT NULL,
    place TEXT NOT NULL, active INTEGER NOT NULL DEFAULT 1, body TEXT NOT NULL);
CREATE INDEX reading_order ON transcripts (active, place, seq, condition);
CREATE TABLE labellers (seq INTEGER PRIMARY KEY, body TEXT NOT NULL UNIQUE, used INTEGER NOT NULL);
CREATE TABLE labels (
    transcript INTEGER NOT NULL, labeller INTEGER NOT NULL, turn INTEGER NOT NULL,
    body TEXT NOT NULL, PRIMARY KEY (transcript, labeller, turn)) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
COMMIT;
PRAGMA journal_mode = WAL;
"""

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)

R = TypeVar("R", bound=Record)
Labels = dict[str, dict[int, Label]]
"""One transcript's labels, by labeller's name and then by turn."""


def _json(record: Record) -> str:
    return storable(_ENCODER.encode(record.plain()))


@contextmanager
def open_store(folder: Path, *, write: bool = False, create: bool = False) -> Iterator["Store"]:
    """Opens a study. One process may write to it at a time, while others read."""
    path = folder / "study.db"
    if not create and not path.is_file():
        raise InputError(
            f"{folder} holds no study. Make one there with `ethogram collect` or `ethogram import`."
        )
    if folder.is_file():
        raise InputError(f"{folder} is a file. Name a folder for the study.")
    try:
        with ExitStack() as stack:
            if write or create:
                folder.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(folder / ".lock", timeout=0))
            if not path.exists():
                _create(path)
            # A notebook's calls run in a second thread while the first one waits.
            db = stack.enter_context(closing(sqlite3.connect(path, check_same_thread=False)))
            _prepare(db, path)
            yield Store(db, folder)
    except Timeout:
        raise EthogramError(
            f"Another ethogram process is working in {folder}. Wait for it, or use another folder."
        ) from None
    except sqlite3.OperationalError as error:
        raise EthogramError(
            f"{path}: {error}. Check the free space and your right to write there, then run the "
            "same command again. What was stored before is kept."
        ) from error
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path}: {error}. Restore it, or use another folder.") from error


def _create(path: Path) -> None:
    """Whole or not at all, so that a kill or a full disk leaves nothing in the next run's way."""
    with replacing(path) as draft, closing(sqlite3.connect(draft)) as db:
        db.executescript(_SCHEMA)


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    found = db.execute("PRAGMA user_version").fetchone()[0]
    if found > FORMAT:
        raise InputError(
            f"{path} is in format {found}, and this ethogram reads up to {FORMAT}. "
            "Upgrade ethogram to open it."
        )
    if found == 0:
        raise InputError(f"{path} holds no ethogram study. Use another folder.")
    # With a write-ahead log, this survives a killed process without a disk flush for each reply.
    db.execute("PRAGMA synchronous = NORMAL")


class Store:
    def __init__(self, db: sqlite3.Connection, folder: Path) -> None:
        self._db = db
        self.folder = folder

    def _one(self, kind: type[R], query: str, key: str) -> R | None:
        row = self._db.execute(query, (storable(key),)).fetchone()
        return kind.model_validate_json(row[0]) if row else None

    def _replace(self, table: str, key: str, record: Record) -> None:
        with self._db:
            self._db.execute(f"REPLACE INTO {table} VALUES (?, ?)", (key, _json(record)))

    def reply(self, key: str, kind: type[R]) -> R | None:
        return self._one(kind, "SELECT body FROM replies WHERE key = ?", key)

    def put_reply(self, key: str, reply: Record) -> None:
        self._replace("replies", key, reply)

    def spent(self) -> float:
        """What all stored replies cost, at the prices of their day."""
        query = "SELECT total(json_extract(body, '$.cost')) FROM replies"
        return float(self._db.execute(query).fetchone()[0])

    def has_reply_from(self, model: str) -> bool:
        query = "SELECT 1 FROM replies WHERE json_extract(body, '$.model') = ? LIMIT 1"
        return self._db.execute(query, (model,)).fetchone() is not None

    def document(self, name: str, kind: type[R]) -> R | None:
        """A record that a study has one of, such as its codebook or its sample."""
        return self._one(kind, "SELECT body FROM documents WHERE name = ?", name)

    def put_document(self, name: str, record: Record) -> None:
        self._replace("documents", name, record)

    def conditions(self) -> list[Condition]:
        """Those that have transcripts: declared ones in their order, then the rest."""
        query = "SELECT condition FROM transcripts WHERE active = 1 GROUP BY 1 ORDER BY min(seq)"
        bare = {name: Condition(name=name) for (name,) in self._db.execute(query)}
        rows = self._db.execute("SELECT name, body FROM conditions ORDER BY rowid").fetchall()
        declared = [Condition.model_validate_json(b) for name, b in rows if bare.pop(name, None)]
        return declared + list(bare.values())

    def put_conditions(self, conditions: Iterable[Condition]) -> None:
        for condition in conditions:
            self._replace("conditions", storable(condition.name), condition)

    def __len__(self) -> int:
        query = "SELECT count(*) FROM transcripts WHERE active = 1"
        return int(self._db.execute(query).fetchone()[0])

    def transcript(self, name: str) -> Transcript | None:
        return self._one(Transcript, "SELECT body FROM transcripts WHERE id = ?", name)

    def transcripts(self) -> Iterator[Transcript]:
        """Imported ones in the order in which they came, then collected ones by id."""
        return (transcript for transcript, _ in self.labelled(()))

    def put_transcripts(self, transcripts: Iterable[Transcript]) -> None:
        """Stores all or none. One that replaces another keeps the labels of unchanged turns."""
        with self._db:
            for new in transcripts:
                name = storable(new.id)
                if old := self.transcript(name):
                    pairs = zip(old.turns, new.turns, strict=False)
                    same = sum(1 for _ in takewhile(lambda p: p[0].text == p[1].text, pairs))
                    self._db.execute(
                        "DELETE FROM labels WHERE turn >= ? AND "
                        "transcript = (SELECT seq FROM transcripts WHERE id = ?)",
                        (same, name),
                    )
                # Calls finish in any order, so collected transcripts are read by id instead.
                place = name if new.source is None else ""
                self._db.execute(
                    "INSERT INTO transcripts (id, condition, place, body) "
                    "VALUES (?1, ?2, ?3, ?4) ON CONFLICT (id) DO UPDATE "
                    "SET condition = ?2, body = ?4, active = 1",
                    (name, storable(new.condition), place, _json(new)),
                )

    def keep_planned(self, planned: Iterable[str]) -> int:
        """Sets aside the collected transcripts that are not planned, and says how many.

        Nothing is deleted: one that is planned again comes back with its labels.
        """
        with self._db:
            self._db.execute("CREATE TEMP TABLE planned (id TEXT PRIMARY KEY)")
            self._db.executemany("INSERT INTO planned VALUES (?)", ((name,) for name in planned))
            self._db.execute("UPDATE transcripts SET active = 1 WHERE active = 0 AND id IN planned")
            aside = self._db.execute(
                "UPDATE transcripts SET active = 0 "
                "WHERE active = 1 AND place != '' AND id NOT IN planned"
            ).rowcount
            self._db.execute("DROP TABLE planned")
        return aside

    def labellers(self, codebook: str) -> list[Labeller]:
        """The version of each labeller that last worked from this codebook, the latest first."""
        newest: dict[str, Labeller] = {}
        for (body,) in self._db.execute("SELECT body FROM labellers ORDER BY used DESC"):
            labeller = Labeller.model_validate_json(body)
            if labeller.codebook == codebook:
                newest.setdefault(labeller.name, labeller)
        return list(newest.values())

    def put_labels(self, labeller: Labeller, labels: Iterable[Label]) -> None:
        """Stores all or none, and makes this version of the labeller the one in use."""
        with self._db:
            self._db.execute(
                "INSERT INTO labellers (body, used) "
                "VALUES (?, (SELECT coalesce(max(used), 0) + 1 FROM labellers)) "
                "ON CONFLICT (body) DO UPDATE SET used = excluded.used",
                (_json(labeller),),
            )
            seq = self._seq(labeller)
            self._db.executemany(
                "REPLACE INTO labels SELECT seq, ?, ?, ? FROM transcripts WHERE id = ?",
                ((seq, label.turn, _json(label), storable(label.transcript)) for label in labels),
            )

    def _seq(self, labeller: Labeller) -> int | None:
        query = "SELECT seq FROM labellers WHERE body = ?"
        row = self._db.execute(query, (_json(labeller),)).fetchone()
        return int(row[0]) if row else None

    def labelled(self, labellers: Iterable[Labeller]) -> Iterator[tuple[Transcript, Labels]]:
        """Streams each transcript with these labellers' labels. Writing meanwhile is safe."""
        wanted = {labeller.name: self._seq(labeller) for labeller in labellers}
        for seq, body in self._rows():
            labels: Labels = {}
            for name, labeller in wanted.items():
                rows = self._db.execute(
                    "SELECT turn, body FROM labels WHERE transcript = ? AND labeller = ?",
                    (seq, labeller),
                )
                labels[name] = {turn: Label.model_validate_json(label) for turn, label in rows}
            yield Transcript.model_validate_json(body), labels

    def _rows(self) -> Iterator[tuple[int, str]]:
        order = "SELECT seq FROM transcripts WHERE active = 1 ORDER BY place, seq"
        for (seq,) in self._db.execute(order).fetchall():
            query = "SELECT body FROM transcripts WHERE seq = ?"
            yield seq, self._db.execute(query, (seq,)).fetchone()[0]
