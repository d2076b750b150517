"""The example studies that ship with the package, which never mix with a user's own."""

from pathlib import Path

from ethogram.core.errors import InputError, suggest
from ethogram.core.files import DATA, read_data
from ethogram.core.records import About, Record
from ethogram.core.store import open_store


class Example(Record):
    """Marks a folder that `example` made. An export carries the notice along, but not this."""

    language: str


def prepare_example(folder: Path, language: str) -> Path:
    """Marks the folder as the example's, and gives the transcripts to import into it."""
    examples = read_data("example/examples")
    if language not in examples:
        raise InputError(f'There is no example in "{language}". {suggest(language, examples)}')
    mark = Example(language=language)
    with open_store(folder, create=True) as store:
        if len(store) and store.document("example", Example) != mark:
            raise InputError(f"{folder} holds another study. Give the example a folder of its own.")
        store.put_document("example", mark)
        store.put_document("about", About(notice=examples[language]["notice"]))
    return DATA / "example" / str(examples[language]["transcripts"])


def refuse_example(folder: Path) -> None:
    if (folder / "study.db").is_file():
        with open_store(folder) as store:
            if store.document("example", Example):
                raise InputError(f"{folder} holds the example. Give your study another folder.")
