"""The manual's study files, programs and links are checked against the product."""

import re

import pytest

from ethogram import Study
from support import ROOT
from support.collecting import collected
from support.judging import make_study, talk
from support.sheets import score, write_csv

PAGES = [*ROOT.glob("README*.md"), *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_study_files_run(server, tmp_path):
    parts = [*blocks("study-files.md", "toml"), *blocks("interventions.md", "toml")]
    text = "\n".join(parts).replace("http://127.0.0.1:11434/v1", server.url)
    text = text.replace("limit = 40", "limit = 1")
    (tmp_path / "study.toml").write_text(text, encoding="utf-8")
    result = Study(tmp_path / "out").collect(tmp_path / "study.toml")
    assert not result.problems and "22 of 22 transcripts" in repr(result)


@pytest.mark.parametrize("name", ["mute", "pressure"])
def test_the_studies_behind_the_results_run(server, tmp_path, name):
    text = (ROOT / "docs" / "studies" / f"{name}.toml").read_text(encoding="utf-8")
    text = re.sub(r"limit = \d+", "limit = 1", re.sub(r"http://\S+/v1", server.url, text))
    (tmp_path / "study.toml").write_text(text, encoding="utf-8")
    result = Study(tmp_path / "out").collect(tmp_path / "study.toml")
    assert not result.problems and server.requests


def test_the_new_protocol_runs(server, tmp_path):
    program = blocks("architecture.md", "python")[0]
    defined = {"__name__": __name__}
    exec(program, defined)
    [transcript] = collected(tmp_path, server, 'name = "x"\nprotocol = "relay"\nmodel = "a"')
    assert [turn["sees"] for turn in transcript["turns"]] == [[], [0], [1]]


def test_the_new_labeller_is_scored(tmp_path):
    defined = {}
    exec(blocks("architecture.md", "python")[1], defined)
    study = make_study(tmp_path, talk("t", "Will you check it?", "It is 4."))
    defined["label_questions"](study.dir)
    study.annotate()
    rows = [{"transcript": "t", "turn": turn, "direct": 1 - turn} for turn in (0, 1)]
    result = study.validate(write_csv(tmp_path / "sheet.csv", rows))
    assert score(result, "direct", "questions")["kappa"] == 1


def test_the_new_importer_reads_its_format():
    defined = {}
    exec(blocks("importing.md", "python")[-1], defined)
    [entry] = defined["read"]({"minutes": [["Ann", "Hello."]]}, None)
    assert [(turn.speaker, turn.text) for turn in entry.turns] == [("Ann", "Hello.")]


def test_the_manual_has_every_page_in_both_languages():
    for readme in ROOT.glob("README*.md"):
        listed = re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", readme.read_text("utf-8"), re.MULTILINE)
        assert sorted(listed) == sorted(page.name for page in ROOT.glob("docs/*.md"))


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for program in blocks("python.md", "python"):
        exec(program, {})
    assert (tmp_path / "accuracy.svg").exists() and (tmp_path / "advice.xlsx").exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
