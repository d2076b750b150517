"""The manual's study files, programs and links are checked against the product."""

import re

import pytest

from ethogram import Study
from support import ROOT
from support.collecting import collected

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


def test_the_new_protocol_runs(server, tmp_path):
    [program] = blocks("architecture.md", "python")
    defined = {"__name__": __name__}
    exec(program, defined)
    [transcript] = collected(tmp_path, server, 'name = "x"\nprotocol = "relay"\nmodel = "a"')
    assert [turn["sees"] for turn in transcript["turns"]] == [[], [0], [1]]


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for program in blocks("python.md", "python"):
        exec(program, {})
    assert (tmp_path / "accuracy.svg").exists() and (tmp_path / "advice.xlsx").exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
