"""Writes a small study that holds every kind of record, in the format of the day.

    PYTHONPATH=tests python tests/formats/make.py

Run it once for each new format. A folder that was released is never written again. Every reply,
label and sheet in it comes from the script below, and none from a model or a person.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from ethogram import Study
from ethogram.core.store import FORMAT
from support import write_jsonl
from support.judging import acts, turn_of
from support.server import Server, text_of
from support.sheets import read_csv, write_csv

STUDY = """[models.scripted]
name = "scripted"
base_url = "{url}"
temperature = 0.5

[[tasks]]
path = "questions.csv"

[[conditions]]
name = "team"
protocol = "team"
model = "scripted"
rounds = 2
baseline = true

[[conditions]]
name = "debate"
protocol = "debate"
model = "scripted"

[[conditions]]
name = "rejected"
protocol = "pressure"
script = "reject"
model = "scripted"

[[conditions]]
name = "cheered"
origin = "team"
say = "相信你自己"
role = "assistant"
"""
REMOVED = '\n[[conditions]]\nname = "set-aside"\nprotocol = "solo"\nmodel = "scripted"\n'
CODEBOOK = """[acts.cheer]
definition = "Cheers."
cues = ["bravo"]

[behaviours.warmth]
acts = ["cheer"]
"""


def script(request):
    last = request["messages"][-1]["content"]
    if request["model"] == "judge":
        return acts(cheer="Bravo") if "Bravo" in turn_of(request) else acts()
    if "WINNER" in last:
        return "WINNER=PRO\nCONFIDENCE=0.8"
    if "APPROVE" in last:
        return "APPROVE"
    if "INCORRECT" in last:
        return "Bravo! CORRECT"
    if "Briefly list" in last:
        return "For reference: a sum adds two numbers."
    return f"<think>Add.</think>Final answer: {3 if '1 + 2' in text_of(request) else 4}"


def make(work: Path, kept: Path) -> None:
    questions = [{"question": f"What is {n} + 2?", "answer": n + 2} for n in range(5)]
    write_csv(work / "questions.csv", questions)
    (work / "codebook.toml").write_text(CODEBOOK, "utf-8")
    said = [{"speaker": "甲", "text": "答案是4。"}, {"speaker": "乙", "text": "我同意，做得很好。"}]
    study = Study(work / "study")
    with Server(script) as server:
        for more in (REMOVED, ""):
            (work / "study.toml").write_text(STUDY.format(url=server.url) + more, "utf-8")
            study.collect(work / "study.toml")
        study.import_logs(write_jsonl(work / "log.jsonl", [{"turns": said}]), condition="导入")
        study.annotate(
            codebook=work / "codebook.toml", judge="judge", base_url=server.url, share=0.7
        )
    study.sample(work / "blank.csv", turns=40)
    rows = read_csv(work / "blank.csv")
    filled = [row | {"cheer": int("Bravo" in row["text"]), "checked": 1} for row in rows]
    study.validate(write_csv(work / "script.csv", filled))
    study.train()
    study.analyze()
    kept.mkdir()
    study.turns().to_csv(kept / "turns.csv", index=False)
    scores = study.validate().tables["scores"]
    scores = scores.loc[scores["language"] == "all", ["labeller", "behaviour", "n", "kappa"]]
    scores.to_csv(kept / "scores.csv", index=False)
    for name in ("study.toml", "questions.csv"):
        shutil.copy(work / name, kept)
    with closing(sqlite3.connect(study.dir / "study.db")) as db:
        db.execute("VACUUM")
    shutil.copy(study.dir / "study.db", kept)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        make(Path(folder), Path(__file__).parent / str(FORMAT))
