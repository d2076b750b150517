"""Benchmarks that are fetched from their publishers, at a pinned commit, and checked."""

import hashlib
import os
from collections.abc import Callable, Iterator
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlopen

from platformdirs import user_cache_path

from ethogram.collect.prompts import Language
from ethogram.collect.tasks.generated import in_script
from ethogram.collect.tasks.own import read_questions
from ethogram.core.errors import EthogramError, InputError
from ethogram.core.files import read_text
from ethogram.core.records import Item

_MAX_BYTES = 10_000_000


class Source(NamedTuple):
    folder: str
    """Repository, commit and folder on GitHub."""
    sha256: str


_MGSM = "google-research/url-nlp/452a21ad3d/mgsm"
SOURCES = {
    "gsm8k/test.jsonl": Source(
        "openai/grade-school-math/3101c7d5072418e28b9008a6636bde82a006892c/grade_school_math/data",
        "3730d312f6e3440559ace48831e51066acaca737f6eabec99bccb9e4b3c39d14",
    ),
    "mgsm/mgsm_en.tsv": Source(
        _MGSM, "50021d0f28cc957edcb44e7806425b1c7fbd648ddcb9e0a8ec689d10e57d40fa"
    ),
    "mgsm/mgsm_zh.tsv": Source(
        _MGSM, "b2fa63151022370a0de1f4211c8c284eae74b0f5a3b003b1d5982c0d4a73f661"
    ),
    "strategyqa/dev.json": Source(
        "eladsegal/strategyqa/1ba1e97452e189569357876f2854b01357ffbe37/data/strategyqa",
        "0d94842ffb022db8fd5ecd2168b785d5cf67f6faf64f665476bad544a3eb9dde",
    ),
}


class Unavailable(EthogramError):
    """A task's file is not in the cache, and cannot be fetched."""


def _fetch(file: str) -> Path:
    source, cached = SOURCES[file], user_cache_path("ethogram") / "tasks" / file
    if cached.is_file() and hashlib.sha256(cached.read_bytes()).hexdigest() == source.sha256:
        return cached
    home = f"https://raw.githubusercontent.com/{source.folder}/{cached.name}"
    mirror = os.environ.get("ETHOGRAM_TASK_MIRROR")
    try:
        with urlopen(f"{mirror.rstrip('/')}/{file}" if mirror else home, timeout=30) as response:
            content = response.read(_MAX_BYTES)
        if hashlib.sha256(content).hexdigest() != source.sha256:
            raise ValueError("its checksum is not the publisher's")
    except (OSError, HTTPException, ValueError) as error:
        damaged = " The copy that is there has the wrong checksum." if cached.exists() else ""
        raise Unavailable(
            f"Cannot download {file} ({error}). Fetch {home} and save it as {cached}, or name "
            f'your copy with path = "..." in the task.{damaged}'
        ) from None
    cached.parent.mkdir(parents=True, exist_ok=True)
    cached.write_bytes(content)
    return cached


def _mgsm(path: Path) -> Iterator[Item]:
    """Question, tab and answer, with no header and no quoting."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        question, tab, gold = line.strip().rpartition("\t")
        if line.strip() and not tab:
            raise InputError(f"{path}, line {number}: MGSM has a tab before each answer. Add it.")
        if tab:
            yield Item(id="", question=question, gold=gold.replace(",", ""), kind="number")


READERS: dict[str, tuple[str, Callable[[Path], Iterator[Item]]]] = {
    "gsm8k": ("test.jsonl", lambda path: read_questions(path, "number")),
    "mgsm": ("mgsm_{language}.tsv", _mgsm),
    "strategyqa": ("dev.json", lambda path: read_questions(path, "boolean")),
}


def read_published(name: str, language: Language, path: Path | None) -> Iterator[Item]:
    """Items are numbered by their place in the file. `path` may be the file or its folder."""
    pattern, read = READERS[name]
    file = pattern.format(language=language.removesuffix("-Hant"))
    path = _fetch(f"{name}/{file}") if path is None else path / file if path.is_dir() else path
    for number, item in enumerate(read(path), 1):
        steps = {key: value for key, value in item.tags.items() if key == "steps"}
        question = in_script(item.question, language)
        yield item.model_copy(update={"id": f"{number:04}", "question": question, "tags": steps})
