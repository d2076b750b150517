"""A study's questions, kept out of memory however many there are."""

import sqlite3
from collections.abc import Iterator

from ethogram.core.records import Item


class Items:
    """Several readers may go through them at once, each at its own pace."""

    def __init__(self) -> None:
        # With no name, SQLite keeps a small database in memory and a large one in a temporary file.
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.execute("CREATE TABLE items (body TEXT)")
        self._count = 0

    def add(self, item: Item) -> None:
        self._db.execute("INSERT INTO items VALUES (?)", [item.model_dump_json()])
        self._count += 1

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Item]:
        rows = self._db.execute("SELECT body FROM items ORDER BY rowid")
        return (Item.model_validate_json(body) for (body,) in rows)

    def close(self) -> None:
        self._db.close()
