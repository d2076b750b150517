"""Gathering the rows of each conversation, wherever they stand in a file of any size."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby
from operator import itemgetter
from typing import Any


def grouped(pairs: Iterable[tuple[object, object]]) -> Iterator[list[Any]]:
    """The values of each key, in the order in which the keys first appear.

    >>> list(grouped([("b", 1), ("a", 2), ("b", 3)]))
    [[1, 3], [2]]
    """
    numbers: dict[object, int] = {}
    rows = ((numbers.setdefault(key, len(numbers)), json.dumps(value)) for key, value in pairs)
    # With no name, SQLite keeps a small database in memory and a large one in a temporary file.
    with closing(sqlite3.connect("")) as db:
        db.execute("CREATE TABLE spool (key INTEGER, value TEXT)")
        db.execute("CREATE INDEX by_key ON spool (key)")
        db.executemany("INSERT INTO spool VALUES (?, ?)", rows)
        ordered = db.execute("SELECT key, value FROM spool ORDER BY key, rowid")
        for _, group in groupby(ordered, key=itemgetter(0)):
            yield [json.loads(value) for _, value in group]
