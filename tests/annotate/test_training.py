"""`train`, on labels that are put straight into a study."""

import pytest

from ethogram import InputError
from ethogram.core.codebook import study_codebook
from ethogram.core.records import Item, Label, Labeller
from ethogram.core.store import open_store
from support import cli
from support.judging import labels_of, make_study, talk

JOKE = '[acts.joke]\ndefinition = "Makes a joke."\n'


def chat(n, **fields):
    """The second turn of every other one is a joke."""
    reply = f"The sum is {n}. " + ("Knock knock, who is there?" if n % 2 else "Nothing follows.")
    return talk(f"t{n:02}", f"There are {n} eggs.", reply, **fields)


def study_with(tmp_path, talks):
    study = make_study(tmp_path, *talks)
    (tmp_path / "own.toml").write_text(JOKE)
    study.annotate(codebook=tmp_path / "own.toml")
    return study


def teach(study, values, kind="judge"):
    """`values` gives the known values of each (transcript, turn)."""
    with open_store(study.dir, write=True) as store:
        book = study_codebook(store).version
        labels = [Label(transcript=name, turn=at, values=v) for (name, at), v in values.items()]
        store.put_labels(Labeller(name=kind, kind=kind, version="1", codebook=book), labels)


def jokes(count, name="joke"):
    return {(f"t{n:02}", at): {name: at == 1 == n % 2} for n in range(count) for at in (0, 1)}


def test_a_judged_part_labels_the_rest_with_a_new_act(tmp_path):
    study = study_with(tmp_path, map(chat, range(30)))
    teach(study, jokes(20))
    ran = cli("train", study.dir)
    assert (ran.status, ran.err) == (0, "")
    assert "Fitted on 40 turns of 20 items." in ran.out
    assert "joke 40 10 1.00 1.00 1.00 1.00" in " ".join(ran.out.split())
    assert "Too few examples of decide, direct" in ran.out
    rest = study.turns()[40:]
    assert set(rest.labeller) == {"trained"}
    assert rest.joke.tolist() == [0, 0, 0, 1] * 5
    start, end = labels_of(study, "trained")["t29", 1].evidence["joke"][0]
    assert chat(29).turns[1].text[start:end] == "Knock knock, who is there?"


def test_later_transcripts_get_the_trained_labels(tmp_path):
    study = study_with(tmp_path, map(chat, range(20)))
    teach(study, jokes(20))
    study.train()
    make_study(tmp_path, talk("u", "Knock knock, who is there?", "Well done!"))
    study.annotate()
    new = study.turns()[-2:]
    assert (new.joke.tolist(), new.encourage.tolist()) == ([1, 0], [0, 1])


def test_rows_that_it_was_fitted_on_are_labelled_without_their_item(tmp_path):
    """Only a word of its own marks each item, so a model that had seen the item would be right."""
    words = [a + b + "x" for a in "klmn" for b in "aeiou"]
    talks = [
        talk(f"{word}{repeat}", f"{word} {word}", item=Item(id=word))
        for word in words
        for repeat in range(8)
    ]
    study = study_with(tmp_path, talks)
    marked = words[::2]
    teach(study, {(one.id, 0): {"joke": one.item.id in marked} for one in talks}, "reference")
    assert study.train().tables["training"].kappa.tolist() == [0]
    make_study(tmp_path, *(talk(word, f"{word} {word}") for word in words))
    study.annotate()
    trained = labels_of(study, "trained")
    assert [word for word in words if trained[word, 0].values["joke"]] == marked
    assert len({trained[one.id, 0].values["joke"] for one in talks}) == 1


def test_people_overrule_the_judge(tmp_path):
    study = study_with(tmp_path, map(chat, range(22)))
    teach(study, {turn: {"joke": False} for turn in jokes(20)})
    teach(study, jokes(20), "reference")
    study.train()
    assert study.turns().joke[-4:].tolist() == [0, 0, 0, 1]


def test_sheets_with_only_a_behaviour_train_that_behaviour(tmp_path):
    study = study_with(tmp_path, map(chat, range(32)))
    teach(study, jokes(30, "adaptation"), "reference")
    study.train()
    last = study.turns()[-4:]
    assert last.adaptation.tolist() == [0, 0, 0, 1]
    assert last.admit.isna().tolist() == [False, False, False, True]


def test_a_model_fitted_under_other_cues_labels_nothing_new(tmp_path):
    study = study_with(tmp_path, map(chat, range(20)))
    teach(study, jokes(20))
    study.train()
    make_study(tmp_path, chat(21))
    (tmp_path / "own.toml").write_text(JOKE + 'cues = ["pun"]')
    assert "Run `ethogram train` again" in study.annotate(codebook=tmp_path / "own.toml").notes[1]
    assert study.turns().labeller[-2:].tolist() == ["builtin", "builtin"]


@pytest.mark.parametrize("count", [0, 3])
def test_too_few_labels_are_refused(tmp_path, count):
    study = study_with(tmp_path, map(chat, range(4)))
    teach(study, jokes(count))
    with pytest.raises(InputError, match=f"for {2 * count} turns.*too few.*--judge"):
        study.train()
