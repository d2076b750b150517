"""Which files the paths stand for, and the condition that each one's place suggests."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from ethogram.collect.importing.formats import endings
from ethogram.collect.importing.source import Source
from ethogram.core.errors import InputError

_ABOUT = re.compile(
    r"(licen[cs]e|readme|copying|notice|changelog)([-_][\w-]+|\.\w\w(-\w+)?)?(\.md|\.txt)?"
    r"|requirements\.txt|.*\.card\.md",
    re.IGNORECASE,
)
_HIDDEN = (".", "~$", "__MACOSX", "__pycache__")
CORPUS = "utterances.jsonl"
"""A folder that has this file is one ConvoKit corpus, and its other files describe that one."""


def find_sources(paths: Sequence[Path], study: Path) -> tuple[list[Source], list[Path]]:
    """The files to read, and those of a folder that are no logs."""
    if not paths:
        raise InputError("Name at least one file or folder to import.")
    if missing := [path for path in paths if not path.exists()]:
        raise InputError(f"{missing[0]}: there is no such file or folder. Check the name.")
    folders = _distinct_names([path for path in paths if path.is_dir()])
    # A shell's * names a folder's README with the rest.
    others = [p for p in paths if len(paths) > 1 and p.is_file() and _ABOUT.fullmatch(p.name)]
    files = _distinct_names([path for path in paths if not path.is_dir() and path not in others])
    sources = [Source(path, fallback=name, named=True) for path, name in files.items()]
    for root, name in folders.items():
        logs: list[Path] = []
        for path in _walk(root, study.resolve(), set()):
            is_log = path.suffix.lower() in endings() and not _ABOUT.fullmatch(path.name)
            (logs if is_log else others).append(path)
        conditions = _subfolders(root, logs) | {root: name if len(folders) > 1 else None}
        sources += [Source(path, conditions[path.parent], fallback=name) for path in logs]
    once = {source.path.resolve(): source for source in reversed(sources)}
    return list(reversed(once.values())), others


def _subfolders(root: Path, logs: Sequence[Path]) -> dict[Path, str | None]:
    """Each one's name, or its path where two have one name, as in `cot/1` and `team/1`."""
    folders = {path.parent for path in logs} - {root}
    clash = len({folder.name for folder in folders}) < len(folders)
    return {f: f.relative_to(root).as_posix() if clash else f.name for f in folders}


def _distinct_names(paths: Sequence[Path]) -> dict[Path, str]:
    """`a/run.json` and `b/run.json` must not fall into one condition."""
    full = {path: path.resolve() for path in paths}
    short = {path: path.name if path.is_dir() else path.stem for path in full.values()}
    used = Counter(short.values())
    return {
        path: short[real] if used[short[real]] == 1 else f"{real.parent.name}/{short[real]}"
        for path, real in full.items()
    }


def _walk(folder: Path, study: Path, above: set[Path]) -> Iterator[Path]:
    if (folder / CORPUS).is_file():
        yield folder / CORPUS
        return
    try:
        children = sorted(folder.iterdir(), key=_natural)
    except OSError as error:
        raise InputError(f"{folder} cannot be read: {error.strerror}.") from None
    above = above | {folder.resolve()}
    in_study = folder.resolve() == study
    for path in children:
        if path.name.startswith(_HIDDEN) or (in_study and _is_output(path)):
            continue
        if not path.is_dir():
            yield path
        elif path.resolve() not in above | {study}:
            yield from _walk(path, study, above)


def _is_output(path: Path) -> bool:
    return path.name in {"tables", "figures", "corpus.jsonl"} or path.stem in {"study", "report"}


def _natural(path: Path) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path.name)]
