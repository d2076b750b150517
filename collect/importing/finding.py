"""Which files the paths stand for, and the condition that each one's place suggests."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from ethogram.collect.importing.formats import endings
from ethogram.collect.importing.source import Source
from ethogram.core.errors import InputError

_ABOUT = re.compile(
    r"(licen[cs]e|readme|copying|notice|changelog|requirements)([-_. ].*)?|.*\.card\.md", re.I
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
    files = _distinct_names([path for path in paths if not path.is_dir()])
    sources = [Source(path, fallback=name, named=True) for path, name in files.items()]
    others = []
    for root, name in folders.items():
        for path in _walk(root, study.resolve(), set()):
            if _ABOUT.fullmatch(path.name) or path.suffix.lower() not in endings():
                others.append(path)
                continue
            below = path.parent.relative_to(root).as_posix()
            beside = name if len(folders) > 1 else None
            sources.append(Source(path, beside if below == "." else below, fallback=name))
    once = {source.path.resolve(): source for source in reversed(sources)}
    return list(reversed(once.values())), others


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
