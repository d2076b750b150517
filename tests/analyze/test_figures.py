import warnings

import matplotlib
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text
from pytest import approx

from ethogram.analyze.figures.catalogue import draw_figures
from ethogram.analyze.wording import Wording
from ethogram.core.records import Condition, Fork, Usage
from support.studies import BOOK, RIGHT, WRONG, analyze, build, run, said, solo

NAMES = ["基线 $1_$", "團隊"]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    runs = [
        solo(name, item, item < 2 + at, None) for at, name in enumerate(NAMES) for item in range(4)
    ]
    return build(tmp_path_factory.mktemp("study"), runs)


@pytest.fixture(scope="module")
def result(study):
    settings = dict(matplotlib.rcParams)
    result = study.analyze(language="zh")
    assert dict(matplotlib.rcParams) == settings
    return result


def test_a_figure_shows_its_table(result):
    (axes,) = result.figures["accuracy"].axes
    assert [label.get_text() for label in axes.get_yticklabels()] == NAMES
    assert list(axes.lines[0].get_xdata()) == [50, 75]
    ends = [
        end for (low, _), (high, _) in axes.collections[0].get_segments() for end in (low, high)
    ]
    assert ends == approx(100 * result.tables["accuracy"][["low", "high"]].to_numpy().ravel())


def test_both_scripts_have_glyphs_in_the_users_own_session(result, tmp_path):
    figure = result.figures["accuracy"]
    assert isinstance(figure, Figure)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        figure.savefig(tmp_path / "mine.png")
    assert figure._repr_png_()[0].startswith(b"\x89PNG")


def test_files_embed_the_font_and_are_the_same_each_time(study, result):
    def written():
        return {
            path: path.read_bytes() for path in [*study.dir.glob("*/*"), study.dir / "report.html"]
        }

    before = written()
    pdf = before[study.dir / "figures/accuracy.pdf"]
    assert b"WenQuanYi" in pdf
    assert b"/Type3" not in pdf
    study.analyze(language="zh")
    assert written() == before


def test_a_full_study_gets_every_kind_of_figure(tmp_path):
    def team(name, item, **fields):
        cost = {"usage": Usage(input_tokens=len(name), output_tokens=1), "ordered": ["decide"]}
        return run(
            name,
            item,
            said(answer=WRONG, **cost),
            said("decider", acts=("decide", "advise")[: item % 3], verdict="incorrect", **cost),
            said(answer=RIGHT if item % 2 else WRONG, **cost),
            **fields,
        )

    conditions = [
        Condition(name="cool", baseline=True, factors={"temperature": 0.5}),
        Condition(name="hot", factors={"temperature": 1.0}),
        Condition(name="muted", origin="cool", control="control", mute=["advise"]),
        Condition(name="control", origin="cool"),
        *(
            Condition(name=f"asch {n}", factors={"script": "wrong", "scripted_peers": n})
            for n in (1, 2)
        ),
    ]
    runs = []
    for item in range(18):
        fork = Fork(transcript=f"cool/{item}/0", turn=1)
        runs += [team(name, item) for name in ("cool", "hot")]
        runs += [team(name, item, fork=fork) for name in ("muted", "control")]
        claim = said("peer", WRONG, scripted=True)
        runs += [run(f"asch {n}", item, claim, said(answer=WRONG)) for n in (1, 2)]
    tables = analyze(build(tmp_path, runs, conditions)).tables
    figures = dict(draw_figures(tables, Wording("en", BOOK)))
    expected = """accuracy comparisons costs rates rates_by_role behaviour_accuracy associations
        behaviour_by_role
        behaviour_by_condition effects behaviour_effects conformity ablations temperature changes
        reviews"""
    assert set(figures) == set(expected.split())
    heat_map = figures["rates_by_role"]
    assert {"decider (36)", "advise", "67", "33"} <= {t.get_text() for t in heat_map.findobj(Text)}
