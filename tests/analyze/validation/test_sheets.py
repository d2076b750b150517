import pytest

from ethogram import InputError, Study
from ethogram.core.codebook import builtin_codebook
from ethogram.core.labels import reference
from ethogram.core.records import Label, Labeller
from support.judging import make_study, talk
from support.sheets import ACTS, put_labels, score, write_csv

CLEAN = "transcript,turn,agree\nt,0,1\nt,1,1\nt,2,0\nt,3,0\n"


@pytest.fixture
def study(tmp_path):
    """The labeller finds `agree` in all turns but the last."""
    study = make_study(tmp_path, talk("t", "a", "b", "c", "d"))
    put_labels(study, {("t", turn): ["agree"] * (turn < 3) for turn in range(4)})
    return study


@pytest.fixture
def validate(study, tmp_path):
    def run(text, name="ann.csv", encoding="utf-8"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding=encoding)
        return study.validate(tmp_path / name)

    return run


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        ("Mine\n\nAgree;TURN;Transcript\n y ;0;t\n;;\nTRUE;1.0;t \nNo;2;t\n0,0;3;t\n", "utf-16"),
        ("对话,轮次,认同\nt,０,是\nt,1,√\nt,2,否\nt,3,无\n", "gb18030"),
        ("對話,輪次,認同\nt,0,對\nt,1,有\nt,2,沒有\nt,3,否\n", "utf-8-sig"),
        ("transcript,turn,agree,checked\nt,0,x,x\nt,1,x,\nt,2,,x\nt,3,,x\n", "utf-8"),
        (f"{CLEAN}t,3,0\n", "utf-8"),
        ("transcript,turn,agree,checked\nt,0,1,done\nt,1,1,OK\nt,2,-,1\nt,3,—,1\n", "utf-8"),
        (CLEAN.replace(",1\n", ",√\n").replace(",0\n", ",×\n"), "utf-8-sig"),
    ],
)  # fmt: skip
def test_a_sheet_reads_the_same_however_it_is_typed(validate, text, encoding):
    found = score(validate(text, encoding=encoding), "agree")
    assert (found.n, found.precision, found.recall, found.kappa) == (4, 2 / 3, 1, 0.5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("t,1,1", "t,1,maybe"), 'row 3, column "agree": "maybe"'),
        (CLEAN.replace("t,1,1", "u,1,1"), 'row 3, column "transcript"'),
        (CLEAN.replace("t,1,1", "t,4,1"), 'row 3, column "turn".*0 to 3'),
        (CLEAN.replace("t,1,1", "t,-1,1"), 'row 3, column "turn"'),
        (f"{CLEAN}t,3,1\n", 'row 6, column "agree": an earlier row'),
        ("transcript,turn,agree,conformity\nt,0,1,0\n", 'row 2, column "conformity"'),
        ("transcript,turn,agree,coder\nt,0,1,a\nt,0,0,b\nt,1,0,\n", 'row 4, column "coder"'),
        (CLEAN.replace(",0\n", ",x\n"), "a cross may mean yes or no"),
        ("transcript,turn,mood\nt,0,1\n", "holds no labels"),
        ("transcript,agree\nt,1\n", 'no column headed "turn"'),
        (CLEAN.replace(",0\n", ",\n"), "scores would be too high"),
        ("transcript,turn,agree,admit\nt,0,1,\nt,1,,1\nt,2,0,0\n", "scores would be too high"),
    ],
)
def test_a_fault_is_named_and_no_sheet_is_stored(study, tmp_path, text, message):
    (tmp_path / "good.csv").write_text(CLEAN)
    (tmp_path / "bad.csv").write_text(text)
    with pytest.raises(InputError, match=f"bad.csv.*{message}"):
        study.validate([tmp_path / "good.csv", tmp_path / "bad.csv"])
    with pytest.raises(InputError, match="no reference labels"):
        study.validate()


def test_an_empty_cell_is_unknown(validate):
    result = validate(CLEAN.replace("t,2,0", "t,2,"))
    assert (score(result, "agree").n, score(result, "agree").kappa) == (3, 1)
    assert "as unknown: 1 empty cell." in repr(result)


def test_a_behaviour_is_not_scored_from_some_of_its_acts(validate):
    assert set(validate(CLEAN).tables["scores"].behaviour) == {"agree"}


def test_a_sheet_may_give_behaviours_alone(validate):
    assert score(validate(CLEAN.replace("agree", "服从性")), "conformity").kappa == 0.5


def test_a_misspelt_column_is_pointed_out(validate):
    assert 'Did you mean "advise"' in repr(validate("transcript,turn,agree,advice\nt,0,1,1\n"))


def test_a_corrected_sheet_replaces_its_earlier_version(validate, study):
    validate(CLEAN)
    assert "earlier version" in repr(validate("transcript,turn,agree\nt,2,1\n", "new/Ann.csv"))
    found = score(study.validate(), "agree")
    assert (found.n, found.positives) == (1, 1)


def test_a_coder_who_is_corrected_away_is_gone(validate):
    validate("transcript,turn,agree,coder\nt,0,1,Anne\nt,1,0,\n")
    result = validate("transcript,turn,agree,coder\nt,0,1,Ann\nt,1,1,\n")
    assert score(result, "agree").positives == 2
    assert "1 coder." in repr(result)


def test_one_coders_sheets_add_up(validate):
    validate("transcript,turn,agree,coder\nt,0,1,Ann\n", "monday.csv")
    result = validate("transcript,turn,agree,标注者\nt,3,0,ａｎｎ.\n", "tuesday.csv")
    assert score(result, "agree").n == 2
    assert result.tables["agreement"].empty


def test_coders_are_compared_and_a_split_is_unknown(validate):
    validate(CLEAN)
    result = validate(CLEAN.replace("t,2,0", "t,2,1"), "bo.csv")
    pair = result.tables["agreement"].iloc[0]
    assert (pair.coder, pair.other_coder, pair.n, pair.kappa) == ("coder:ann", "coder:bo", 4, 0.5)
    assert score(result, "agree").n == 3
    [split] = result.tables["disagreements"].to_dict("records")
    assert [split[key] for key in ("turn", "text", "coder:ann", "coder:bo")] == [2, "c", 0, 1]
    assert split["reference"] is None


def test_two_sheets_of_one_name_are_refused(study, tmp_path):
    rows = [{"transcript": "t", "turn": 0} | dict.fromkeys(ACTS, 0)]
    with pytest.raises(InputError, match="Two sheets"):
        study.validate([write_csv(folder / "sheet.csv", rows) for folder in (tmp_path, study.dir)])


def test_labels_of_a_replaced_turn_do_not_come_back(validate, tmp_path):
    validate("transcript,turn,agree,coder\nt,0,1,Ann\nt,3,0,Ann\n", "monday.csv")
    make_study(tmp_path, talk("t", "a", "b", "c", "changed"))
    result = validate("transcript,turn,agree,coder\nt,2,0,Ann\n", "tuesday.csv")
    assert "reference has 2 turns" in repr(result)


def test_a_sheet_adds_to_the_labels_that_came_with_an_import(validate, study, tmp_path):
    validate("transcript,turn,agree,coder\nt,0,1,Ann\nt,3,0,Ann\n", "monday.csv")
    study.export(tmp_path / "corpus.jsonl")
    again = Study(tmp_path / "again")
    again.import_logs(tmp_path / "corpus.jsonl")
    rows = [{"transcript": "t", "turn": 2, "agree": 0, "coder": "Ann"}]
    for _ in range(2):
        found = score(again.validate(write_csv(tmp_path / "tuesday.csv", rows)), "agree")
        assert (found.n, found.positives) == (3, 1)


def test_the_reference_has_no_behaviour_from_some_of_its_acts():
    ann = Labeller(name="ann", kind="reference", version="1", codebook="any")
    labels = {"ann": {0: Label(transcript="t", turn=0, values={"agree": True})}}
    assert reference(labels, [ann], builtin_codebook()) == {0: {"agree": True}}


def test_one_act_shows_a_behaviour_where_the_sheet_has_them_all(validate):
    result = validate("transcript,turn,agree,adopt\nt,0,1,?\nt,1,0,?\nt,3,0,0\n")
    assert (score(result, "conformity").n, score(result, "conformity").positives) == (2, 1)


def test_dashes_alone_are_not_quietly_left_out(validate):
    with pytest.raises(InputError, match="If empty means no"):
        validate(CLEAN.replace(",0\n", ",-\n"))


def test_a_column_that_nobody_coded_is_pointed_out(validate):
    result = validate("transcript,turn,agree,admit,checked\nt,0,,1,1\nt,1,,,1\n")
    assert "finds agree, which the reference never marks" in repr(result)


def test_a_sheet_that_looks_like_a_correction_says_how_to_make_it_one(validate):
    validate(CLEAN)
    assert 'counts as another coder than "ann"' in repr(validate(CLEAN, "ann_v2.csv"))
    signed = "transcript,turn,agree,coder\nt,0,0,ann\nt,1,1,ann\n"
    assert "from 1 coder" in repr(validate(signed, "ann_v2.csv"))
    assert "counts as another" not in repr(validate(CLEAN, "anna.csv"))


def test_new_cues_call_for_a_fresh_sheet(study, validate, tmp_path):
    study.annotate()
    validate(CLEAN)
    (tmp_path / "cues.toml").write_text('[acts.agree]\ncues = ["a"]')
    assert "fresh sheet" in repr(study.annotate(codebook=tmp_path / "cues.toml"))


def test_an_export_replaces_an_earlier_one_but_never_a_sheet(study, validate, tmp_path):
    validate(CLEAN)
    with pytest.raises(InputError, match="Name a new file"):
        study.export(tmp_path / "ann.csv")
    assert (tmp_path / "ann.csv").read_text() == CLEAN
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "utterances.jsonl").write_text("{}")
    with pytest.raises(InputError, match="Name a new file"):
        study.export(tmp_path / "mine")
    study.export(tmp_path / "corpus.csv")
    assert "Wrote 3 turns" in repr(study.export(tmp_path / "corpus.csv", behaviour="認同"))
