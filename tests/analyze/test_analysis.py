"""What `analyze` writes, also for studies that can answer little."""

import pandas as pd
import pytest

from ethogram import InputError
from ethogram.analyze.figures.catalogue import draw_figures
from ethogram.analyze.wording import Wording
from ethogram.core.records import About
from ethogram.core.store import open_store
from support import cli
from support.studies import BOOK, RIGHT, WRONG, analyze, build, report_text, run, said, solo

CONTRACT = {
    "accuracy": "condition n correct failed no_answer accuracy low high",
    "comparisons": "condition baseline pairs difference low high p p_adjusted",
    "rates": "condition role behaviour count n unknown rate low high",
    "rate_comparisons": "condition baseline behaviour difference low high p p_adjusted",
    "associations": "behaviour estimator n difference low high p p_adjusted note",
    "changes": "condition opportunities changes to_peer wrong_to_right right_to_wrong withdrawn",
    "effects": "condition control pairs difference low high p p_adjusted",
}
MEAGRE = {
    "there is no accuracy to report": [
        run("a", 0, said(answer=RIGHT), said(answer=WRONG), gold=None)
    ],
    "Every conversation failed": [
        run("a", 0, status="failed"),
        run("b", 0, said(), status="failed"),
    ],
    "No turn is a model's own speech": [run("a", 0, said(kind="tool"))],
    "not labelled yet": [solo("a", 0, True, None), solo("a", 1, False, None)],
    "has the same outcome": [solo("a", 0, True, ("agree",)), solo("a", 1, True)],
    "name a baseline with --baseline": [solo("a", 0, True), solo("b", 1, False)],
}


@pytest.mark.parametrize("reason", MEAGRE)
def test_what_cannot_be_answered_is_said_and_the_main_tables_still_exist(tmp_path, reason):
    study = build(tmp_path, MEAGRE[reason])
    result = analyze(study)
    assert not result.problems
    assert reason in report_text(study)
    assert "nan" not in report_text(study).split()
    for name, columns in CONTRACT.items():
        written = pd.read_csv(tmp_path / "tables" / f"{name}.csv")
        assert list(written)[: len(columns.split())] == columns.split()
    figures = dict(draw_figures(result.tables, Wording("en", BOOK)))
    assert set(figures) <= {"accuracy", "changes", "rates_by_role", "costs"}


def test_a_study_without_transcripts_is_refused(tmp_path):
    with pytest.raises(InputError, match="has no transcripts yet"):
        build(tmp_path, []).analyze()


def test_the_terminal_gets_the_notice_the_findings_and_the_path(tmp_path):
    build(tmp_path, [solo("a", item, item) for item in range(4)], labelled=False)
    with open_store(tmp_path, write=True) as store:
        store.put_document("about", About(notice={"en": "A model-written example."}))
    status, out, err = cli("analyze", tmp_path)
    assert (status, err) == (0, "")
    assert out.startswith("A model-written example.\n4 transcripts")
    assert "75.0% (3 of 4; 30.1% to 95.4%)" in out
    assert out.endswith(f"{tmp_path / 'report.html'}\n")
    assert "A model-written example." in (tmp_path / "report.html").read_text("utf-8")


def test_a_new_analysis_removes_its_own_stale_files_and_no_others(tmp_path):
    study = build(tmp_path, [solo("a", 0, True), solo("b", 1, False)])
    study.analyze(baseline="a")
    stale = [tmp_path / "figures/accuracy.pdf", tmp_path / "tables/comparisons.tex"]
    mine = [tmp_path / "tables/temperature.csv", tmp_path / "figures/sketch.png"]
    for path in mine:
        path.write_text("mine")
    assert all(path.exists() for path in stale)
    analyze(study)
    assert not any(path.exists() for path in stale)
    assert [path.read_text() for path in mine] == ["mine", "mine"]


def test_names_stay_text_and_numbers_stay_numbers(tmp_path):
    name = r"=1+1 $x_1$ & 50% \y"
    analyze(build(tmp_path, [solo("a", 0, True), solo(name, 0, False)]), baseline="a")
    written = pd.read_csv(tmp_path / "tables/comparisons.csv").iloc[0]
    assert (written["condition"], written["difference"]) == (f"'{name}", -1)
    latex = (tmp_path / "tables/comparisons.tex").read_text()
    assert r"=1+1 \$x\_1\$ \& 50\% \textbackslash{}y & a & 1 & $-$1.000 &" in latex


def test_the_methods_name_only_what_was_done(tmp_path):
    study = build(
        tmp_path, [solo(c, item, item % 2) for c in "ab" for item in range(4)], labelled=False
    )
    analyze(study, baseline="a")
    methods = report_text(study).rpartition("Methods")[2]
    assert "8 transcripts of 4 items in 2 conditions" in methods
    assert "exact McNemar" in methods
    for absent in (
        "t-test",
        "labelled",
        "bootstrap",
        "fixed effects",
        "forked",
        "Scripted",
        "failed",
    ):
        assert absent not in methods
