"""`ethogram import`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import file_digest
from itertools import chain, islice
from pathlib import Path

from ethogram.collect.importing.finding import find_sources
from ethogram.collect.importing.formats import read_source
from ethogram.collect.importing.shelving import Shelf
from ethogram.collect.importing.source import Source
from ethogram.collect.importing.tally import Tally, faults
from ethogram.collect.importing.words import names
from ethogram.core.errors import InputError, suggest
from ethogram.core.exchange import Entry
from ethogram.core.progress import progress
from ethogram.core.records import Record, digest
from ethogram.core.result import Result
from ethogram.core.store import Store, open_store


class _Filed(Record):
    """The condition that a file went into, so that another route to it leads to the same one."""

    condition: str
    given: bool


def import_logs(
    folder: Path,
    paths: Sequence[Path],
    *,
    condition: str | None,
    columns: Mapping[str, str],
    regrade: bool,
) -> Result:
    if condition is not None and not condition.strip():
        raise InputError("--condition is empty. Give a name, or leave the option out.")
    sources, others = find_sources(paths, folder)
    named = {_field(name): header for name, header in columns.items()}
    for source in sources:
        source.columns = named
    tally = Tally()
    with progress("Importing", len(sources)) as advance:
        files = _readable(sources, advance)
        # No study is made until there is something to put in it.
        if (first := next(files, None)) is None:
            where = ", ".join(map(str, paths))
            raise InputError("\n".join(faults(sources)) or f"There are no logs in {where}.")
        with open_store(folder, create=True) as store:
            shelf = Shelf(store, tally, regrade)
            for source, entries in chain([first], files):
                filed = _file(store, source, condition, tally)
                shelf.next_file()
                for entry in entries:
                    own = None if filed.given else entry.condition
                    shelf.add(entry, source, filed.condition if own is None else own)
            shelf.commit()
    return tally.result(sources, others)


def _field(name: str) -> str:
    field = name.strip().lower().replace("conversation", "transcript")
    if field not in (fields := names("fields")):
        raise InputError(f"--column {name}: there is no such field. {suggest(field, fields)}")
    return field


def _readable(
    sources: Sequence[Source], advance: Callable[[int], None]
) -> Iterator[tuple[Source, Iterator[Entry]]]:
    for source in sources:
        entries = read_source(source)
        head = list(islice(entries, 2))
        if len(head) == 1 and source.named:  # One conversation is no condition; its folder is.
            source.fallback = source.path.resolve().parent.name
        if head:
            yield source, chain(head, entries)
        advance(1)


def _file(store: Store, source: Source, condition: str | None, tally: Tally) -> _Filed:
    with source.path.open("rb") as file:
        copy = f"import {file_digest(file, 'sha256').hexdigest()}"
    place = f"import {digest(str(source.path.resolve()))}"
    same = f"{copy} {place}"
    # Equal files in two sub-folders are two conditions that gave equal replies.
    keys = [same, place] if source.subfolder else [same, place, copy]
    filed = next(filter(None, (store.document(key, _Filed) for key in keys)), None)
    if filed is None or condition not in (None, filed.condition):
        if filed and store.document(same, _Filed):
            tally.copied.add(filed.condition)
        name = condition or source.subfolder or source.run or source.fallback or "imported"
        filed = _Filed(condition=name, given=condition is not None)
    # A file that grows keeps its condition, but a given one does not pass to its next contents.
    for key in (same, copy) if filed.given else (same, copy, place):
        store.put_document(key, filed)
    return filed
