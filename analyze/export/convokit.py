"""A ConvoKit corpus: a folder that `convokit.Corpus(filename=...)` opens."""

import json
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ethogram.analyze.export.corpus import Corpus
from ethogram.analyze.export.jsonl import lines
from ethogram.core.atomic import replacing
from ethogram.core.errors import InputError

_FILES = ("utterances.jsonl", "conversations.json", "speakers.json", "corpus.json", "index.json")


class _Index:
    """ConvoKit loads only the metadata that its index lists, with the types that it has."""

    def __init__(self) -> None:
        self._types: dict[str, dict[str, set[type]]] = defaultdict(lambda: defaultdict(set))

    def add(self, level: str, meta: dict[str, Any]) -> dict[str, Any]:
        for name, value in meta.items():
            self._types[level][name].add(type(value))
        return meta

    def plain(self) -> dict[str, object]:
        return {
            f"{level}-index": {
                name: sorted(str(kind) for kind in kinds - {type(None)})
                for name, kinds in self._types[level].items()
            }
            for level in ("utterances", "speakers", "conversations", "overall")
        } | {"version": 1, "vectors": []}


def write_convokit(corpus: Corpus, folder: Path) -> list[str]:
    if folder.is_file():
        raise InputError(f"{folder} is a file, and a ConvoKit corpus is a folder. Rename one.")
    index = _Index()
    speakers: dict[str, Any] = {}
    overall: dict[str, Any] = {}
    # ConvoKit opens its files in the system's encoding, so they are kept to ASCII.
    with ExitStack() as stack:
        drafts = [stack.enter_context(replacing(folder / name)) for name in _FILES]
        utterances, conversations, *others = (stack.enter_context(d.open("w")) for d in drafts)
        conversations.write("{")
        for number, line in enumerate(line for line in lines(corpus) if line["turns"]):
            name = line["id"]
            overall |= {"study": line.pop("study")} if "study" in line else {}
            for at, turn in enumerate(line.pop("turns")):
                utterance = _utterance(name, at, turn)
                index.add("utterances", utterance["meta"])
                speakers[utterance["speaker"]] = {"meta": {}, "vectors": []}
                utterances.write(json.dumps(utterance) + "\n")
            body = json.dumps({"meta": index.add("conversations", line), "vectors": []})
            conversations.write(f"{',' * bool(number)}\n{json.dumps(name)}: {body}")
        conversations.write("}")
        index.add("overall", overall)
        for file, value in zip(others, (speakers, overall, index.plain()), strict=True):
            json.dump(value, file)
    return []


def _utterance(conversation: str, at: int, turn: dict[str, Any]) -> dict[str, Any]:
    labels = turn.pop("labels", {})
    return {
        "id": f"{conversation}:{at}",
        "conversation_id": conversation,
        "text": turn.pop("text"),
        "speaker": turn.pop("speaker"),
        "reply-to": f"{conversation}:{at - 1}" if at else None,
        "timestamp": at,
        "meta": labels | turn,
        "vectors": [],
    }
