"""`annotate` without a judge."""

import subprocess
import sys

import pytest

from ethogram.annotate import labelling
from support import cli
from support.judging import labels_of, make_study, talk

PRAISE = talk("a", "4 × 30 = 120.", "Correct. Well done!")


def test_rules_and_builtin_labels_are_both_kept(tmp_path):
    study = make_study(tmp_path, PRAISE)
    ran = cli("annotate", study.dir)
    assert (ran.status, ran.out, ran.err) == (0, "Labelled 2 turns.\n", "")
    for name in ("rules", "builtin"):
        assert labels_of(study, name)["a", 1].evidence["encourage"] == [(9, 19)]
    turns = study.turns()
    assert turns.labeller.tolist() == ["builtin", "builtin"]
    assert turns.leadership.tolist() == [0, 1]


def test_a_second_run_labels_only_what_is_new(tmp_path):
    study = make_study(tmp_path, PRAISE)
    study.annotate()
    assert study.annotate().notes == ["No turn was left to label."]
    make_study(tmp_path, talk("b", "It is 5."), talk("a", *PRAISE.turns, "Thanks."))
    assert study.annotate().notes == ["Labelled 2 turns."]
    assert len(labels_of(study, "builtin")) == 4


def test_an_interrupted_run_keeps_its_batches(tmp_path, monkeypatch):
    study = make_study(tmp_path, *(talk(name, "It is 5.", "Correct.") for name in "abc"))
    label_batch = labelling.label_batch

    def stop_at_c(batch, *rest):
        if batch[0][0].id == "c":
            raise KeyboardInterrupt
        return label_batch(batch, *rest)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(labelling, "BATCH", 2)
        patch.setattr(labelling, "label_batch", stop_at_c)
        study.annotate()
    assert study.annotate().notes == ["Labelled 2 turns."]


def test_several_processes_give_the_same_labels(tmp_path, monkeypatch):
    monkeypatch.setattr(labelling, "BATCH", 2)
    talks = [talk(f"t{n}", f"It is {n}.", "Incorrect.", f"My bad: {n + 1}.") for n in range(40)]
    one, two = make_study(tmp_path / "1", *talks), make_study(tmp_path / "2", *talks)
    one.annotate()
    assert two.annotate(jobs=2).notes == ["Labelled 120 turns."]
    assert labels_of(two, "builtin") == labels_of(one, "builtin")


def test_the_tokenizers_load_silently_and_cache_in_the_users_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    study = make_study(tmp_path, talk("a", "That wasn't a good effort. 他提交了申请。"))
    command = [sys.executable, "-m", "ethogram", "annotate", study.dir]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert (ran.stdout, ran.stderr) == ("Labelled 1 turn.\n", "")
    if sys.platform == "linux":
        assert (tmp_path / "cache" / "ethogram" / "jieba.cache").is_file()


def test_a_clause_without_words_is_labelled(tmp_path):
    study = make_study(tmp_path, talk("a", "{\n}", "}\nWell done!"))
    assert study.annotate().notes == ["Labelled 2 turns."]
    assert labels_of(study, "builtin")["a", 1].values["encourage"]
