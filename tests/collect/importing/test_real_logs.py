"""Counts from the importer, against counts made here in another and simpler way."""

import json
import re
from collections import Counter

import pytest


@pytest.fixture
def logs(shared):
    return shared / "data" / "transcripts"


def records(folder):
    return [json.loads(path.read_bytes()) for path in folder.rglob("*.json")]


def turns(done, kind=None):
    assert done.result.problems == []
    return [turn for t in done.transcripts for turn in t.turns if kind in (None, turn.kind)]


def test_mast(logs, load):
    folder = logs / "mast_ag2" / "trajs_gpt-4o_impr_prompt_impr_topology_42"
    raw, done = records(folder), load(folder)
    spoken = Counter(
        message["name"]
        for record in raw
        for message in record["trajectory"][2:]
        if any(message["content"]) and not message["content"][0].startswith("exitcode:")
    )
    assert Counter(turn.speaker for turn in turns(done, "speech")) == spoken
    assert sum(t.correct for t in done.transcripts) == 177
    assert {t.item.id for t in done.transcripts} == {record["instance_id"] for record in raw}


def test_who_and_when(logs, load):
    raw, done = records(logs / "who_and_when"), load(logs / "who_and_when")
    assert len(turns(done)) == sum(len(record["history"]) for record in raw)
    assert [t.correct for t in done.transcripts] == [False] * 98
    assert len(turns(done, "task")) == 98
    assert not any("erminal" in turn.speaker for turn in turns(done, "speech"))


def test_peer_review(logs, load):
    done = load(logs / "peer_review" / "Penguins_peer_review_146_1113.json")
    assert len(turns(done, "speech")) == 146 * 3 * 4
    assert {tuple(t.turns[11].sees) for t in done.transcripts} == {(0, 1, 2, 3, 4, 5, 8, 9)}


@pytest.mark.parametrize(
    ("folder", "opening"),
    [
        ("agentscope_debate_hant", r"### (Chairman.*|(.方|中立/第三方)( - .*| Summary| \(Cr.*))"),
        ("debate_agents", r"### .方.*:"),
        ("autogen02_console", r".*\(to chat_manager\):"),
        ("autogen04_console_zh", r"-+ TextMessage .*"),
    ],
)
def test_text_logs(logs, load, folder, opening):
    done = load(logs / folder)
    files = (path for path in (logs / folder).iterdir() if path.suffix)
    expected = {p.name: len(re.findall(f"(?m)^{opening}$", p.read_text("utf-8"))) for p in files}
    assert {t.source: len(t.turns) for t in done.transcripts} == expected


@pytest.mark.parametrize(
    ("folder", "transcripts", "speech"),
    [
        ("autogen04_console", 9, 40),
        ("autogen04_state", 2, 3),
        ("inspect", 21, 21),
        ("sharegpt", 20, 48),
    ],
)
def test_the_other_folders(logs, load, folder, transcripts, speech):
    """Inspect's folder has 22 samples, but one run is saved in both formats."""
    done = load(logs / folder)
    assert (len(done.transcripts), len(turns(done, "speech"))) == (transcripts, speech)
