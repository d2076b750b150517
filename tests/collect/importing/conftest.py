import json
from itertools import count

import pytest

import ethogram
from ethogram.core.store import open_store


class Imported:
    def __init__(self, folder, result):
        self.result = result
        with open_store(folder) as store:
            self.transcripts = list(store.transcripts())

    @property
    def only(self):
        assert self.result.problems == []
        [transcript] = self.transcripts
        return transcript

    @property
    def said(self):
        return [(turn.speaker, turn.text) for turn in self.only.turns]

    @property
    def kinds(self):
        return [(turn.speaker, turn.kind) for turn in self.only.turns]


@pytest.fixture
def save(tmp_path):
    """Writes bytes, text or JSON under `logs`."""

    def write(name, content):
        path = tmp_path / "logs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str | bytes) else json.dumps(content, indent=1)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.fixture
def load(tmp_path):
    """Imports into a new study, or into the one named `into`."""
    numbers = count()

    def run(*paths, into=None, **options):
        folder = tmp_path / (into or f"study{next(numbers)}")
        return Imported(folder, ethogram.Study(folder).import_logs(*paths, **options))

    return run


@pytest.fixture
def read(save, load):
    return lambda name, content, **options: load(save(name, content), **options)
