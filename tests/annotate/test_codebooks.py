"""Users' own codebooks."""

import pytest

from ethogram import InputError
from support.judging import labels_of, make_study, talk

OWN = """
[acts.ask]
definition = "Asks another agent for their reasons."
cues = ["How did you get", "為什麼", "C++ (why?)"]

[acts.joke]
definition = "Makes a joke."

[acts.encourage]
cues = ["top banana"]

[behaviours.curiosity]
acts = ["ask"]

[behaviours.helpfulness]
acts = ["joke"]
"""


def annotate(tmp_path, codebook, *texts):
    path = tmp_path / "codebook.toml"
    path.write_text(codebook, encoding="utf-8")
    study = make_study(tmp_path, talk("t", *texts))
    return study, study.annotate(codebook=path)


def test_a_new_act_is_found_by_its_cues(tmp_path):
    texts = [
        "It is 4. how did you get 5?",
        "你为什么这样算？",
        "See c++ (why?)",
        '"为什么" means why.',
    ]
    study, _ = annotate(tmp_path, OWN, *texts)
    turns = study.turns()
    assert turns.ask.tolist() == turns.curiosity.tolist() == [1, 1, 1, 0]
    assert labels_of(study, "builtin")["t", 0].evidence["ask"] == [(9, 27)]


def test_a_cue_for_a_builtin_act_fires_unless_negated(tmp_path):
    study, _ = annotate(tmp_path, OWN, "Fruit sold: top banana.", "Fruit sold: no top banana.")
    assert study.turns().encourage.tolist() == [1, 0]


def test_an_act_without_cues_is_unknown(tmp_path):
    study, result = annotate(tmp_path, OWN, "It is 4.")
    assert study.turns()[["joke", "helpfulness"]].isna().all(axis=None)
    assert "only a judge or `ethogram train` can label joke" in result.notes[-1]


def test_the_codebook_stays_with_the_study(tmp_path):
    study, _ = annotate(tmp_path, OWN, "It is 4.")
    make_study(tmp_path, talk("u", "How did you get that?"))
    assert study.annotate().notes[0].startswith("Labelled 1 turn.")
    assert study.turns().ask.tolist() == [0, 1]


def test_new_cues_relabel_and_old_ones_bring_their_labels_back(tmp_path):
    study, _ = annotate(tmp_path, OWN, "Whence 5?")
    before = study.turns()
    annotate(tmp_path, OWN.replace("How did you get", "whence"), "Whence 5?")
    after = study.turns()
    assert (before.ask[0], after.ask[0]) == (0, 1)
    assert after.codebook[0] == before.codebook[0]
    assert after.labeller_version[0] != before.labeller_version[0]
    assert annotate(tmp_path, OWN, "Whence 5?")[1].notes[0] == "No turn was left to label."
    assert study.turns().ask[0] == 0


def test_a_new_definition_makes_earlier_labels_stale(tmp_path):
    study, _ = annotate(tmp_path, OWN, "It is 4.")
    before = study.turns().codebook[0]
    _, result = annotate(tmp_path, OWN.replace("a joke", "a pun"), "It is 4.")
    assert f"The codebook changed from {before} to {study.turns().codebook[0]}" in result.notes[1]


@pytest.mark.parametrize(
    ("codebook", "message"),
    [
        ("", "adds nothing"),
        ('[acts.ask]\ncues = ["why"]', r"line 1 \(acts.ask\): a new act needs"),
        ('[acts.ask]\ndefinition = "x"\ncue = ["why"]', 'line 3.*Did you mean "cues"'),
        ('[acts.ask]\ndefinition = "x"\ncues = [" "]', "line 3.*one cue is empty"),
        ('[acts.answer]\ndefinition = "x"', 'already have a column "answer"'),
        ('[behaviours.Turn]\nacts = ["agree"]', 'already have a column "Turn"'),
        ('[acts.Agree]\ndefinition = "x"', r'"agree" is already under \[acts\]'),
        ('[acts.leadership]\ndefinition = "x"', r"already under \[behaviours\]"),
        ('[acts."=1+1"]\ndefinition = "x"', "a name starts with a letter"),
        ('[behaviours.b]\nacts = ["agre"]', 'line 2.*Did you mean "agree"'),
        ("[behaviours.b]\nacts = []", "at least one act"),
    ],
)
def test_a_faulty_codebook_is_refused_with_the_place_and_the_fix(tmp_path, codebook, message):
    with pytest.raises(InputError, match=message):
        annotate(tmp_path, codebook, "It is 4.")


def test_annotate_says_what_the_cues_found_and_which_copy_it_used(tmp_path):
    study, result = annotate(tmp_path, OWN, "How did you get 5?", "No idea.")
    assert "it found encourage in 0, ask in 1." in repr(result)
    assert "give it again with --codebook" in repr(study.annotate())


def test_a_wildcard_is_refused(tmp_path):
    with pytest.raises(InputError, match="no wildcard"):
        annotate(tmp_path, '[acts.agree]\ncues = ["concur*"]', "I concur.")
