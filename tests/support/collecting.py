"""Small study files, and scripts that play the seats of a team."""

import json

from ethogram import Study
from support import read_jsonl

SEATS = ("solo", "decider", "worker", "assistant", "pro", "con", "judge", "a", "b", "c")
SOLO = 'name = "cot"\nprotocol = "solo"\nmodel = "solo"\nbaseline = true'
TEAM = """name = "team"
protocol = "team"
models = { decider = "decider", worker = "worker", assistant = "assistant" }"""


def write_study(folder, url, *conditions, questions=(("What is 2 + 2?", "4"),), top="", model=""):
    """Each seat has a model of its own name, so that a script knows who is asked."""
    rows = [{"id": n, "question": q, "answer": gold} for n, (q, gold) in enumerate(questions)]
    (folder / "q.json").write_text(json.dumps(rows), encoding="utf-8")
    models = "".join(f'[models.{s}]\nname = "{s}"\nbase_url = "{url}"\n{model}\n' for s in SEATS)
    tables = "".join(f"[[conditions]]\n{condition}\n" for condition in conditions)
    path = folder / "study.toml"
    path.write_text(f'{top}\n{tables}[[tasks]]\npath = "q.json"\n{models}', encoding="utf-8")
    return path


def numbered(count):
    return [(f"What is {n} + 1000?", str(n + 1000)) for n in range(count)]


def transcripts(out):
    Study(out).export(out / "read.jsonl")
    return read_jsonl(out / "read.jsonl")


def collected(folder, server, *conditions, **options):
    """Collects a study and gives its transcripts as a user gets them."""
    result = Study(folder / "out").collect(write_study(folder, server.url, *conditions, **options))
    assert not result.problems
    return transcripts(folder / "out")


def in_turn(**replies):
    """A script in which each model gives its replies in order, and then repeats the last."""
    left = {model: list(texts) for model, texts in replies.items()}

    def script(request):
        texts = left[request["model"]]
        return texts.pop(0) if len(texts) > 1 else texts[0]

    return script


def asked(server, model):
    return [request for request in server.requests if request["model"] == model]
