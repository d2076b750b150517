"""Inspect's logs, as `.eval` archives and as JSON."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ethogram.collect.importing.chat import chat_turns
from ethogram.collect.importing.facts import gold_of, plain
from ethogram.collect.importing.loading import parse_value
from ethogram.collect.importing.source import Source
from ethogram.core.archives import ZipFile, open_archive, read_member
from ethogram.core.errors import InputError
from ethogram.core.exchange import Entry
from ethogram.core.records import Turn

ENDINGS = (".eval",)
_ATTACHMENT = re.compile(r"(?:attachment|tc)://(\w+)")
_GRADES = {"C": True, "I": False, "N": False, 1: True, 0: False}


def read(content: Any, source: Source) -> Iterator[Entry] | None:
    match content:
        case Path() if content.suffix.lower() in ENDINGS:
            return _unpacked(content, source)
        case {"eval": dict(run), "plan": _} | {"eval": dict(run), "samples": list()}:
            return _listed(content.get("samples") or [], run, source)
    return None


def _listed(samples: list[Any], run: dict[str, Any], source: Source) -> Iterator[Entry]:
    if not samples:
        raise InputError(f"{source.path} is an Inspect log with no samples.")
    for number, sample in enumerate(samples, 1):
        with source.reading(f"{source.path}, sample {number}"):
            yield _entry(sample, run, source)


def _unpacked(path: Path, source: Source) -> Iterator[Entry]:
    with open_archive(path) as archive:
        # A sample that was tried again is in the archive twice, and the later one counts.
        members = dict.fromkeys(archive.namelist())
        # A run that was stopped has no header yet.
        header = next((n for n in ("header.json", "_journal/start.json") if n in members), None)
        samples = [name for name in members if re.fullmatch(r"samples/.+\.json", name)]
        if header is None or not samples:
            raise InputError(f"{path} is not an Inspect log, or has no samples.")
        run = _member(archive, header)["eval"]
        for name in sorted(samples, key=lambda name: (len(name), name)):
            with source.reading(f"{path}, {name}"):
                yield _entry(_member(archive, name), run, source)


def _member(archive: ZipFile, name: str) -> Any:
    return parse_value(read_member(archive, name), f"{archive.filename}, {name}")


def _entry(sample: dict[str, Any], run: dict[str, Any], source: Source) -> Entry:
    source.run = run.get("model")
    attached = sample.get("attachments") or (sample.get("transcript") or {}).get("content") or {}

    def resolved(text: str) -> str:
        return _ATTACHMENT.sub(lambda link: attached.get(link[1], link[0]), text)

    def whole(turn: Turn) -> Turn:
        model = turn.model or (run.get("model") if turn.speaker == "assistant" else None)
        return turn.model_copy(update={"text": resolved(turn.text), "model": model})

    asked = sample["input"]
    if isinstance(asked, list):
        asked = [message["content"] for message in asked if message["role"] == "user"]
    score = next(iter((sample.get("scores") or {}).values()), sample.get("score") or {})
    grade, error = score.get("value"), sample.get("error")
    return Entry(
        id=f"{run.get('task_id') or source.path.stem}/{sample['id']}/{sample.get('epoch', 1)}",
        item=sample["id"],
        task=run.get("task", ""),
        question=resolved(plain(asked)),
        gold=gold_of(sample.get("target")),
        answer_kind="choice" if sample.get("choices") else None,
        answer=score.get("answer") or None,
        correct=_GRADES.get(grade) if isinstance(grade, str | int | float) else None,
        status="failed" if error else "done",
        error=error and plain(error.get("message")),
        tags=sample.get("metadata") or {},
        turns=[whole(turn) for turn in chat_turns(sample.get("messages") or [])],
    )
