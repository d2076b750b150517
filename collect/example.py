"""The example studies that ship with the package, which never mix with a user's own."""

from pathlib import Path

from ethogram.core.errors import InputError, suggest
from ethogram.core.files import DATA
from ethogram.core.records import Record
from ethogram.core.store import open_store


class Example(Record):
    """Marks a folder that `example` made. An export carries the notice along, but not this."""

    language: str


def prepare_example(folder: Path, language: str) -> Path:
    """Marks the folder as the example's, and gives the transcripts to import into it."""
    examples = {path.stem: path for path in sorted((DATA / "example").glob("*.jsonl"))}
    if language not in examples:
        raise InputError(f'There is no example in "{language}". {suggest(language, examples)}')
    mark = Example(language=language)
    with open_store(folder, create=True) as store:
        if len(store) and store.document("example", Example) != mark:
            raise InputError(f"{folder} holds another study. Give the example a folder of its own.")
        store.put_document("example", mark)
    return examples[language]


def refuse_example(folder: Path) -> None:
    if (folder / "study.db").is_file():
        with open_store(folder) as store:
            if store.document("example", Example):
                raise InputError(f"{folder} holds the example. Give your study another folder.")
