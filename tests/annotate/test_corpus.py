"""The training corpus, and the weights that are fitted on it."""

import re
import runpy
from collections import Counter

import pytest

from ethogram.core.codebook import builtin_codebook
from ethogram.core.language import language_of
from support import ROOT, read_jsonl

CORPUS = [row for path in sorted(ROOT.glob("data/corpus/*.jsonl")) for row in read_jsonl(path)]
SPEECH = [turn for row in CORPUS for turn in row["turns"] if "acts" in turn]


def test_the_corpus_is_large_balanced_and_says_who_made_it():
    languages = Counter(language_of(turn["text"]) for turn in SPEECH)
    assert min(languages["en"], languages["zh"]) >= max(1500, 0.45 * len(SPEECH))
    assert {row["provenance"] for row in CORPUS} == {"model-written, model-labelled"}
    assert len({row["id"] for row in CORPUS}) == len(CORPUS)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_act_has_examples_with_their_clauses(language):
    turns = [turn for turn in SPEECH if language_of(turn["text"]) == language]
    counts = Counter(act for turn in turns for act in turn["acts"])
    assert counts.keys() == builtin_codebook().acts.keys()
    assert min(counts.values()) >= 50
    for turn in turns:
        assert all(turn["text"][a:b].strip() for spans in turn["acts"].values() for a, b in spans)


def runs(text):
    """Every run of 20 English words or Chinese characters."""
    words = re.findall("[a-z]+|[\u3400-\u9fff]", text.lower())
    return {" ".join(words[at : at + 20]) for at in range(len(words) - 19)}


def test_the_corpus_shares_no_passage_with_the_sets_that_score_it(shared):
    sets = [*shared.glob("data/reference/*.jsonl"), *ROOT.glob("benchmarks/heldout/*.jsonl")]
    scored = [turn["text"] for path in sets for row in read_jsonl(path) for turn in row["turns"]]
    assert (
        set().union(*map(runs, scored)) & set().union(*(runs(t["text"]) for t in SPEECH)) == set()
    )


def test_the_script_fits_weights_that_know_praise():
    script = runpy.run_path(str(ROOT / "scripts" / "fit_labeller.py"))
    weights = script["fit"](list(script["read_examples"](CORPUS[::12])))
    clauses = weights.clauses
    praise, plain = clauses.score([{"!encourage": 1}, {}])
    column = clauses.outputs.index("encourage")
    assert praise[column] > plain[column] + 1
