import json

import pytest

from ethogram.core.archives import ZipFile


def message(role, content, name=None, **more):
    return {"role": role, "content": content, **({"name": name} if name else {}), **more}


def test_mast_keeps_its_facts_and_sorts_the_proxys_text(read):
    canned = "Continue. Please keep solving the problem until you need to query."
    done = read(
        "a.json",
        {
            "instance_id": "i1",
            "problem_statement": ["Ann has 2.", "Twice that?"],
            "other_data": {"correct": True, "answer": "None", "given": "4"},
            "trajectory": [
                message("assistant", ["Problem:", "Ann has 2.", "Twice that?"], "mathproxyagent"),
                message("user", ["First, double it."], "assistant"),
                message("assistant", [canned], "mathproxyagent"),
                message("user", ["```python", "print(4)", "```"], "assistant"),
                message("assistant", ["4"], "mathproxyagent"),
                message("user", ["exitcode: 0 (execution succeeded)"], "Agent_Verifier"),
            ],
        },
    )
    assert [k for _, k in done.kinds] == ["task", "speech", "framework", "speech", "tool", "tool"]
    item = done.only.item
    assert (item.id, item.question, item.gold) == ("i1", "Ann has 2.\nTwice that?", "None")
    assert done.only.correct is True


def test_magentic_one_names_the_speaker_in_the_role(read):
    history = [
        message("human", "Who?"),
        message("Orchestrator (thought)", "Updated Ledger: {}"),
        message("Orchestrator (-> WebSurfer)", "Please search."),
        message("WebSurfer", "I typed 'who'.\n\nHere is a screenshot of [Search]."),
        message("WebSurfer", "I typed it twice, and I think it is Ann."),
    ]
    record = {"history": history, "question_ID": "g", "ground_truth": "Ann", "is_corrected": False}
    done = read("a.json", record)
    assert done.kinds == [
        ("human", "task"),
        ("Orchestrator", "framework"),
        ("Orchestrator", "speech"),
        ("WebSurfer", "tool"),
        ("WebSurfer", "speech"),
    ]
    assert (done.only.item.id, done.only.item.gold, done.only.correct) == ("g", "Ann", False)


def test_openai_messages_with_calls_parts_and_reasoning(read):
    call = {"id": "c", "function": {"name": "add", "arguments": "{}"}}
    done = read(
        "a.json",
        [
            message("system", "Be brief."),
            message("user", [{"type": "text", "text": "John said: I have 2. Twice that?"}]),
            message("assistant", None, "Adam", tool_calls=[call]),
            message("tool", "4"),
            message("assistant", "<think>easy</think>Answer: 4", "Adam"),
            message("user", "Adam said: 4. I agree.", "Eve"),
        ],
    )
    assert [k for _, k in done.kinds] == ["framework", "task", "tool", "tool", "speech", "speech"]
    assert done.said[-2:] == [("Adam", "Answer: 4"), ("Eve", "Adam said: 4. I agree.")]
    assert done.only.turns[4].reasoning == "easy"


@pytest.mark.parametrize("prefix", ["{} said: ", "{}说：", "{}: ", "[{}]: "])
def test_speakers_in_prefixes(read, prefix):
    turns = [("Adam", "It is 4.\nNote: I checked."), ("小明", "同意。"), ("Adam", "Good.")]
    chat = [message("user", prefix.format(name) + text) for name, text in turns]
    assert read("a.json", [message("user", "2+2?"), *chat]).said == [("user", "2+2?"), *turns]


def test_one_message_may_relay_several_peers(read):
    chat = [message("user", "2+2?"), message("user", "Adam said: 4\n\nEve said: 5")]
    assert read("a.json", chat).said[1:] == [("Adam", "4"), ("Eve", "5")]


@pytest.mark.parametrize(
    ("opening", "kind"),
    [("Ann has 2. What is twice that?", "task"), ("I make it 4. Do you agree?", "speech")],
)
def test_a_named_opening_is_the_task_only_if_it_reads_as_one(read, opening, kind):
    chat = [message("assistant", opening, "Adam"), message("user", "Yes.", "Eve")]
    assert read("a.json", chat).kinds[0] == ("Adam", kind)


def test_sharegpt_with_one_bad_entry(read):
    parts = ["human", "function_call", "observation", "gpt"]
    good = {
        "source": "web",
        "text": "A chat.",
        "conversations": [{"from": who, "value": "文"} for who in parts],
    }
    done = read("a.json", [good, {"conversations": "lost"}])
    assert [t.kind for t in done.transcripts[0].turns] == ["task", "tool", "tool", "speech"]
    assert "a.json, entry 2" in done.result.problems[0]


@pytest.mark.parametrize("by_line", [True, False])
def test_flat_messages_are_gathered_by_conversation(read, by_line):
    rows = [{"conversation_id": c, "speaker": "A", "text": str(n)} for n, c in enumerate("xyx")]
    content = "\n".join(map(json.dumps, rows)) if by_line else rows
    found = {t.id: [turn.text for turn in t.turns] for t in read("a.json", content).transcripts}
    assert found == {"x": ["0", "2"], "y": ["1"]}


def private(*exchanges):
    pairs = ((message("user", asked), message("assistant", said)) for asked, said in exchanges)
    return [part for pair in pairs for part in pair]


FIRST = ["The answer is 4.", "The answer is 5.", "Clearly the answer is 6."]
RING = [
    private(("Solve: 2+2?", FIRST[n]), (f"One solution: ```{FIRST[n - 1]}```", "The answer is 4."))
    for n in range(3)
]


@pytest.mark.parametrize(
    "container",
    [
        [{"question": "2+2?", "answer": "4", "agent_contexts": RING}],
        {"2+2?": [RING, "2+2=<<2+2=4>>4\n#### 4"]},
    ],
)
def test_private_lists_become_one_conversation(read, container):
    debate = read("a.json", container).only
    assert (debate.item.question, debate.item.gold, debate.correct) == ("2+2?", "4", True)
    assert [turn.speaker[-1] for turn in debate.turns[1:]] == list("123123")
    assert [turn.answer for turn in debate.turns[1:]] == list("456444")
    assert [turn.sees for turn in debate.turns[1:]] == [
        *[[0]] * 3,
        *([0, 1, 3], [0, 1, 2], [0, 2, 3]),
    ]


def test_of_equal_reviews_the_one_about_the_reader_is_seen(read):
    def agent(own, *peers):
        asked = [(f"{FIRST[peer]} Please offer feedback on it.", "Looks right.") for peer in peers]
        return private(("2+2?", FIRST[own]), *asked, ("Looks right. Looks right. So?", "4"))

    lists = [agent(0, 1, 2), agent(1, 0, 2), agent(2, 0, 1)]
    turns = read("a.json", {"agent_contexts": lists}).only.turns
    assert [turn.step for turn in turns[3:11]] == ["answer", *["review"] * 6, "answer"]
    assert turns[11].sees == [0, 1, 2, 3, 4, 5, 8, 9]


def test_bare_lists_that_quote_nobody_are_separate_chats(read):
    chats = [private(("2+2?", "It comes to four.")), private(("3+3?", "It comes to six."))]
    assert len(read("a.json", chats).transcripts) == 2


RUN = {"task": "sums", "task_id": "r", "model": "lab/m"}
SAMPLE = {
    "id": 1,
    "epoch": 1,
    "input": "2+2?",
    "target": "4",
    "messages": [message("user", "attachment://a1"), message("assistant", "It is 5.")],
    "scores": {"match": {"value": "C"}},
    "attachments": {"a1": "2+2?"},
}
SAMPLES = [SAMPLE, SAMPLE | {"epoch": 2, "scores": {}, "error": {"message": "timeout"}}]


@pytest.mark.parametrize("compression", [None, 8, 93], ids=["json", "deflate", "zstandard"])
def test_inspect_logs(save, load, compression):
    path = save("logs/a.json" if compression is None else "logs/a.eval", "")
    if compression is None:
        path.write_text(json.dumps({"eval": RUN, "samples": SAMPLES}))
    else:
        with ZipFile(path, "w", compression) as archive:
            archive.writestr("header.json", json.dumps({"eval": RUN}))
            for sample in SAMPLES:
                archive.writestr(f"samples/1_epoch_{sample['epoch']}.json", json.dumps(sample))
    scored, failed = load(path).transcripts
    assert (scored.condition, scored.item.task, scored.item.id) == ("lab/m", "sums", "1")
    assert [(t.text, t.model) for t in scored.turns] == [("2+2?", None), ("It is 5.", "lab/m")]
    assert scored.correct is True
    assert (failed.repeat, failed.status, failed.correct) == (1, "failed", None)


def test_a_convokit_corpus_is_one_source_in_time_order(save, load):
    said = [("u2", "c", "B", 2), ("u1", "c", "A", 1), ("u3", "d", "A", None)]
    rows = [
        {"id": u, "conversation_id": c, "speaker": who, "text": u, "timestamp": at, "meta": {}}
        for u, c, who, at in said
    ]
    save("utterances.jsonl", "\n".join(map(json.dumps, rows)))
    save("speakers.json", {"A": {}})
    done = load(save("conversations.json", {"c": {"meta": {"gold": "4"}}}).parent)
    assert done.result.problems == []
    found = [(t.id, t.item.gold, [turn.text for turn in t.turns]) for t in done.transcripts]
    assert found == [("c", "4", ["u1", "u2"]), ("d", None, ["u3"])]
