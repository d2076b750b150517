"""Finding the importer of each part of a file."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from itertools import chain, islice
from pkgutil import iter_modules
from types import ModuleType

from ethogram.collect import importers
from ethogram.collect.importing.chat import is_chat, is_message
from ethogram.collect.importing.grouping import grouped
from ethogram.collect.importing.loading import TEXT_ENDINGS, contents
from ethogram.collect.importing.source import Source
from ethogram.collect.importing.words import pick
from ethogram.core.errors import InputError
from ethogram.core.exchange import Entry

_CONTAINER_DEPTH = 3
_SHARED = ("transcript", "condition", "item", "question", "gold", "correct")
_Part = tuple[str, object]


@cache
def _importers() -> list[ModuleType]:
    names = (module.name for module in iter_modules(importers.__path__))
    modules = (import_module(f"{importers.__name__}.{name}") for name in names)
    return sorted(modules, key=lambda module: getattr(module, "RANK", 0))


@cache
def endings() -> set[str]:
    return {*TEXT_ENDINGS, *(e for m in _importers() for e in getattr(m, "ENDINGS", ()))}


def read_source(source: Source) -> Iterator[Entry]:
    """Streams a file's transcripts, and leaves what could not be read in `source.faults`."""
    unknown: list[str] = []
    read = False
    with source.reading(str(source.path)):
        whole = _ask(source.path, source)
        entries = whole if whole is not None else _parts(source, unknown)
        for entry in entries:
            read = True
            yield entry
    if not read and unknown:
        unknown = [str(source.path)]
    elif not read and not source.faults:
        source.faults.append(f"{source.path} is empty of turns.")
    source.faults += [
        f"{place} holds no transcript in a known format. The simplest is one line of JSON for "
        'each: {"turns": [{"speaker": "A", "text": "..."}]}.'
        for place in unknown
    ]


def _ask(content: object, source: Source) -> Iterable[Entry] | None:
    answers = (importer.read(content, source) for importer in _importers())
    return next((entries for entries in answers if entries is not None), None)


def _parts(source: Source, unknown: list[str]) -> Iterator[Entry]:
    for place, content in _gathered(contents(source), source):
        yield from _within(content, place, source, unknown, _CONTAINER_DEPTH)


def _gathered(parts: Iterator[_Part], source: Source) -> Iterator[_Part]:
    """A file may have a message a line, or one flat list with each message's conversation."""
    head = list(islice(parts, 1))
    values: Iterable[object]
    match head:
        case [(_, first)] if is_message(first):
            values = (value for _, value in chain(head, parts))
        case [(_, list(values))] if is_chat(values) and pick(values[0], "transcript") is not None:
            values = chain(values, (m for _, more in parts if is_chat(more) for m in more))
        case _:
            yield from chain(head, parts)
            return
    keyed = (
        (repr([pick(value, "transcript"), pick(value, "condition")]), value)
        for value in values
        if isinstance(value, dict)
    )
    for number, messages in enumerate(grouped(keyed), 1):
        shared = {name: pick(messages[0], name) for name in _SHARED}
        yield f"{source.path}, conversation {number}", shared | {"messages": messages}


def _within(
    content: object, place: str, source: Source, unknown: list[str], depth: int
) -> Iterator[Entry]:
    """What no importer knows may be a list or a mapping of things that one does."""
    with source.reading(place):
        if (entries := _ask(content, source)) is not None:
            for entry in entries:
                if not entry.turns and entry.status == "done" and not entry.ethogram:
                    raise InputError(f"{place} has no turns.")
                yield entry
            return
        inner: list[str] = []
        before, found = len(source.faults), False
        for name, part in _children(content) if depth else ():
            if isinstance(part, list | dict):
                for entry in _within(part, f"{place}, {name}", source, inner, depth - 1):
                    found = True
                    yield entry
        if not found and len(source.faults) == before:
            unknown.append(place)
        elif isinstance(content, list):  # A mapping may hold settings beside its transcripts.
            unknown += inner


def _children(content: object) -> Iterable[tuple[str, object]]:
    if isinstance(content, list):
        return ((f"entry {number}", part) for number, part in enumerate(content, 1))
    return ((f'"{k!s:.40}"', v) for k, v in content.items()) if isinstance(content, dict) else ()
