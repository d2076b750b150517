import json

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score, precision_recall_fscore_support

from ethogram import Study
from ethogram.analyze.validation.metrics import intervals, measure
from ethogram.analyze.validation.scoring import score_labellers
from ethogram.core.records import Fork, Item, Turn
from ethogram.core.store import open_store
from support import cli
from support.judging import make_study, talk
from support.sheets import ACTS, put_labels, read_csv, score, write_csv


def sheet(folder, shown):
    rows = [
        {"transcript": name, "turn": turn} | {act: int(act in acts) for act in ACTS}
        for (name, turn), acts in shown.items()
    ]
    return write_csv(folder / "ann.csv", rows)


def test_scores_are_scikit_learns_for_each_language(tmp_path):
    random = np.random.default_rng(1)
    truth = random.random((60, 2)) < 0.4
    guess = truth ^ (random.random((60, 2)) < 0.2)
    study = make_study(tmp_path, *(talk(f"t{n}", "Fine.", "可以。") for n in range(60)))

    def shown(grid):
        return {(f"t{n}", turn): ["agree"] * int(v) for (n, turn), v in np.ndenumerate(grid)}

    put_labels(study, shown(guess))
    result = study.validate(
        sheet(tmp_path, shown(truth) | {("t0", 0): ["learn"] + shown(truth)["t0", 0]})
    )
    for language, turns in [("all", [0, 1]), ("en", [0]), ("zh", [1])]:
        pair = truth[:, turns].ravel(), guess[:, turns].ravel()
        wanted = [
            *precision_recall_fscore_support(*pair, average="binary")[:3],
            cohen_kappa_score(*pair),
        ]
        found = score(result, "conformity", "builtin", language)
        assert list(found[["precision", "recall", "f1", "kappa"]]) == pytest.approx(wanted)
        assert found.kappa_low < found.kappa < found.kappa_high
    mean = result.tables["means"].iloc[0]
    assert (mean.behaviours, mean.mean_kappa) == (1, score(result, "conformity").kappa)


def test_intervals_cover_the_truth_where_turns_of_an_item_are_alike():
    random = np.random.default_rng(2)
    kinds = np.array([[0.8, 0.02, 0.02, 0.16], [0.4, 0.2, 0.2, 0.2], [0.4, 0.02, 0.02, 0.56]])
    counts = random.multinomial(10, kinds[random.integers(3, size=(40, 400))]).astype(float)
    low, high = intervals(counts, 1)
    truth = measure(kinds.mean(axis=0))
    covered = ((low <= truth) & (truth <= high)).mean(axis=0)
    assert covered == pytest.approx([0.95] * 4, abs=0.035)


def test_a_few_hits_are_not_certainly_perfect():
    low, high = intervals(np.array([[[9.0, 0, 0, 1]]] * 3), 1)
    assert 0.3 < low[0, 1] < 0.6 and high[0, 1] == 1


def test_repeats_of_an_item_do_not_narrow_the_interval(tmp_path):
    def width(folder, item):
        names = [(n, f"t{n}-{repeat}") for n in range(12) for repeat in range(10)]
        study = make_study(folder, *(talk(t, "a", item=Item(id=item(n, t))) for n, t in names))
        put_labels(study, {(t, 0): ["agree"] * (n % 3 > 0) for n, t in names})
        labels = sheet(folder, {(t, 0): ["agree"] * (n % 2) for n, t in names})
        found = score(study.validate(labels), "agree")
        return found.kappa_high - found.kappa_low

    assert width(tmp_path / "a", lambda n, t: str(n)) > 2 * width(tmp_path / "b", lambda n, t: t)


def test_every_labeller_is_scored_on_what_it_labelled(tmp_path):
    study = make_study(tmp_path, talk("t", "a", "b", Turn(speaker="sh", text="c", kind="tool")))
    for name in ("rules", "builtin", "trained"):
        put_labels(study, {("t", 0): [], ("t", 1): ["agree"]}, name)
    put_labels(study, {("t", 0): ["agree"]}, "judge:j")
    result = study.validate(sheet(tmp_path, {("t", turn): ["agree"] for turn in range(3)}))
    scores = result.tables["scores"].query("behaviour == 'agree' and language == 'all'")
    assert scores[["labeller", "n", "unlabelled", "recall"]].values.tolist() == [
        ["rules", 3, 0, 1 / 3],
        ["builtin", 3, 0, 1 / 3],
        ["trained", 3, 0, 1 / 3],
        ["judge:j", 2, 1, 1 / 2],
        ["final", 3, 0, 2 / 3],
    ]


def test_turns_that_forks_share_count_once(tmp_path):
    fork = talk("fork", "a", "other", fork=Fork(transcript="t", turn=0))
    study = make_study(tmp_path, talk("t", "a", "b"), fork)
    shown = {(name, turn): [] for name in ("t", "fork") for turn in (0, 1)}
    put_labels(study, shown)
    assert score(study.validate(sheet(tmp_path, shown)), "agree").n == 3


def test_an_undefined_metric_is_empty(tmp_path):
    study = make_study(tmp_path, talk("t", "a"), talk("u", "b"))
    put_labels(study, {("t", 0): [], ("u", 0): []})
    with open_store(study.dir) as store:
        assert score_labellers(store).empty
    labels = sheet(tmp_path, {("t", 0): ["decide"], ("u", 0): []})
    ran = cli("validate", study.dir, "--labels", labels, "--json")
    decide, direct = json.loads(ran.out)["scores"][:2]
    assert (decide["precision"], decide["precision_low"], decide["recall"]) == (None, None, 0)
    assert (direct["kappa"], direct["kappa_high"]) == (None, None)
    assert read_csv(study.dir / "validation" / "scores.csv")[1]["kappa"] == ""


def test_a_sheet_is_kept_before_any_labeller_has_run(tmp_path):
    study = make_study(tmp_path, talk("t", "a"))
    assert "ethogram annotate" in study.validate(sheet(tmp_path, {("t", 0): []})).problems[0]
    put_labels(study, {("t", 0): []})
    assert score(study.validate(), "agree").n == 1


def test_a_reference_set_is_scored_on_its_known_cells(shared, tmp_path):
    study, folder = Study(tmp_path), shared / "data" / "reference"
    study.import_logs(folder / "en-real.jsonl")
    rows = read_csv(folder / "en-real.labels.csv")
    shown = {(r["transcript"], int(r["turn"])): [a for a in ACTS if r[a] == "1"] for r in rows}
    put_labels(study, shown)
    adopt = score(study.validate(folder / "en-real.labels.csv"), "adopt")
    assert (adopt.n, adopt.kappa) == (sum(row["adopt"] != "" for row in rows), 1)
