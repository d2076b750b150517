from collections import Counter

import pytest
from openpyxl import load_workbook

from ethogram import InputError
from ethogram.analyze.validation.draws import Candidate, chances, draw, earlier_draws
from ethogram.core.records import Item, Turn
from ethogram.core.store import open_store
from support.judging import make_study, talk
from support.sheets import ACTS, put_labels, read_csv, score, write_csv


@pytest.fixture
def study(tmp_path):
    """Of 100 transcripts, the first 5 are labelled as showing a rare act."""
    study = make_study(tmp_path, *(talk(f"t{n}", f"Turn {n}", "Next") for n in range(100)))
    shown = {(f"t{n}", 0): ["learn"] if n < 5 else ["agree"] for n in range(100)}
    put_labels(study, shown | {(f"t{n}", 1): [] for n in range(100)})
    return study


def stored(study):
    rows = read_csv(study.dir / "validation" / "sample.csv")
    return {row["transcript"]: float(row["chance"]) for row in rows if row["chance"]}


def filled(path):
    """Finds `learn` in the first ten transcripts, of which the labeller misses five."""
    rows = read_csv(path)
    for row in rows:
        row |= {"checked": "1", "learn": "1" if len(row["text"]) == len("Turn 0") else ""}
    return write_csv(path, rows)


def test_transcripts_are_drawn_as_often_as_their_chances_say():
    shown = [{"learn"}, {"agree"}, {"agree"}, {"agree", "offer"}, *[set()] * 8]
    candidates = [Candidate(f"t{n}", n + 1, frozenset(acts)) for n, acts in enumerate(shown)]
    wanted = chances(candidates, 20)
    assert sum(wanted[c.transcript] * c.turns for c in candidates) == pytest.approx(20)
    assert wanted["t0"] > wanted["t1"] > wanted["t5"] > 0
    first, second = ([set(draw(wanted, s + k)[1].drawn) for s in range(3000)] for k in (0, 3000))
    once = Counter(name for drawn in first for name in drawn)
    either = Counter(name for a, b in zip(first, second, strict=True) for name in a | b)
    for name, chance in wanted.items():
        assert once[name] / 3000 == pytest.approx(chance, abs=0.03)
        assert either[name] / 3000 == pytest.approx(1 - (1 - chance) ** 2, abs=0.03)


def test_a_sheet_has_whole_transcripts_and_oversamples_a_rare_act(study, tmp_path):
    study.sample(tmp_path / "a.csv", turns=40)
    rows = read_csv(tmp_path / "a.csv")
    assert [row["turn"] for row in rows] == ["0", "1"] * 20
    drawn = stored(study)
    assert [drawn.pop(f"t{n}") for n in range(5)] == [1] * 5
    assert list(drawn.values()) == pytest.approx([15 / 95] * 15)


@pytest.mark.parametrize(("turns", "rows"), [(1, 2), (5000, 200)])
def test_a_sheet_has_between_one_transcript_and_all(study, tmp_path, turns, rows):
    study.sample(tmp_path / "a.csv", turns=turns)
    assert len(read_csv(tmp_path / "a.csv")) == rows


def test_scores_are_weighted_back_to_the_study(study, tmp_path):
    study.sample(tmp_path / "a.csv", turns=100)
    missed = sum(f"t{n}" in stored(study) for n in range(5, 10))
    result = study.validate(filled(tmp_path / "a.csv"))
    assert missed and score(result, "learn").weighted
    assert score(result, "learn").recall == pytest.approx(5 / (5 + missed * 95 / 45))
    assert "weighted by" in repr(result)


def test_labels_from_outside_the_sample_are_not_weighted(study, tmp_path):
    study.sample(tmp_path / "a.csv", turns=40)
    rows = [{"transcript": f"t{n}", "turn": 0, "learn": int(n < 10)} for n in range(100)]
    assert score(study.validate(write_csv(tmp_path / "all.csv", rows)), "learn").recall == 0.5


def test_chances_cover_every_draw_that_came_back(study, tmp_path):
    def common():
        return [chance for chance in stored(study).values() if chance < 1]

    for name, seed in [("a", 0), ("copy", 0), ("b", 1)]:
        study.sample(tmp_path / f"{name}.csv", turns=40, seed=seed)
    assert read_csv(tmp_path / "a.csv") == read_csv(tmp_path / "copy.csv")
    both = pytest.approx([1 - (80 / 95) ** 2] * len(common()))
    assert common() == both and len(common()) > 15
    study.validate(filled(tmp_path / "b.csv"))
    assert common() == pytest.approx([15 / 95] * 15)
    study.validate(filled(tmp_path / "a.csv"))
    assert common() == both


def test_a_workbook_is_blind_has_context_and_comes_back(tmp_path):
    turns = [
        Turn(speaker="gpt-4", text="<think>musing</think>=1+1", model="wizard-9b"),
        Turn(speaker="sh", text="\x1b[0m2", kind="tool"),
        Turn(speaker="Bo", text="Agreed.", sees=[1]),
    ]
    item = Item(id="q", question="How many?", gold="73519")
    study = make_study(tmp_path, talk("treated/q", *turns, item=item, condition="treated"))
    put_labels(study, {("treated/q", 0): [], ("treated/q", 2): ["agree"]})
    study.sample(tmp_path / "a.xlsx")
    book = load_workbook(tmp_path / "a.xlsx")
    sheet, guide = book.worksheets
    header, *rows = sheet.values
    assert header[7:] == (*ACTS, "checked")
    assert [row[1:7] for row in rows] == [
        (0, "How many?", "Speaker 1", "speech", None, "=1+1"),
        (1, None, "sh", "context", None, "␛[0m2"),
        (2, None, "Bo", "speech", "#1", "Agreed."),
    ]
    assert "treated" not in rows[0][0] and not any(cell for row in rows for cell in row[7:])
    assert (sheet.freeze_panes, sheet["G2"].data_type, sheet["G2"].alignment.wrap_text) == (
        "A2",
        "s",
        True,
    )
    assert [row[0] for row in guide.values][1:15] == ACTS
    for row in (2, 3, 4):
        sheet.cell(row, len(header), "y")
    sheet.cell(4, header.index("agree") + 1, 1)
    book.save(tmp_path / "a.xlsx")
    agree = score(study.validate(tmp_path / "a.xlsx"), "conformity")
    assert (agree.n, agree.positives, agree.kappa) == (2, 1, 1)


@pytest.mark.parametrize(("name", "message"), [("kept.csv", "exists"), ("a.docx", "end the name")])
def test_a_refused_sheet_changes_nothing(study, tmp_path, name, message):
    (tmp_path / "kept.csv").write_text("mine")
    with pytest.raises(InputError, match=message):
        study.sample(tmp_path / name)
    with open_store(study.dir) as store:
        assert not earlier_draws(store)
    assert (tmp_path / "kept.csv").read_text() == "mine"


def test_a_sheet_can_ask_about_one_behaviour(study, tmp_path):
    study.sample(tmp_path / "sheet.csv", turns=40, behaviour="adaptation")
    columns = list(read_csv(tmp_path / "sheet.csv")[0])
    assert columns[-5:] == ["text", "admit", "revise", "learn", "checked"]
    scored = study.validate(filled(tmp_path / "sheet.csv")).tables["scores"]
    assert set(scored["behaviour"]) == {"admit", "revise", "learn", "adaptation"}
