import json

import pytest

CALL = {"id": "c", "arguments": "{}", "name": "add"}
RESULT = {"content": "4", "name": "add", "call_id": "c"}
USAGE = {"prompt_tokens": 9, "completion_tokens": 2}
THREAD = [
    {"source": "user", "content": "2+2?", "type": "TextMessage"},
    {"source": "solver", "content": [CALL], "type": "ToolCallRequestEvent"},
    {"source": "solver", "content": [RESULT], "type": "ToolCallExecutionEvent"},
    {"source": "solver", "content": "4", "type": "ToolCallSummaryMessage"},
    {"source": "critic", "content": "hmm", "type": "ThoughtEvent"},
    {"source": "critic", "content": "好。\n---\n对", "type": "TextMessage", "models_usage": USAGE},
]
STATE = {
    "type": "TeamState",
    "agent_states": {
        "critic": {"agent_state": {"llm_context": {"messages": THREAD[:1]}}},
        "RoundRobinGroupChatManager": {"message_thread": THREAD},
    },
}
CONSOLE = """\
---------- TextMessage (user) ----------
2+2?
---------- ToolCallRequestEvent (solver) ----------
[FunctionCall(id='c', arguments='{}', name='add')]
---------- solver ----------
[FunctionExecutionResult(content='4', call_id='c')]
---------- solver ----------
4
---------- ThoughtEvent (critic) ----------
hmm
---------- ModelClientStreamingChunkEvent (critic) ----------
好。
---
对
[Prompt tokens: 9, Completion tokens: 2]
---------- Summary ----------
Number of messages: 6
"""
OBJECTS = ", ".join(
    f"{m['type']}(at=datetime.date(2025, 1, 1), {', '.join(f'{k}={v!r}' for k, v in m.items())})"
    for m in THREAD
)
SAVED = {
    "state.json": STATE,
    "repr.json": repr(STATE).replace("'message_thread", "'\nmessage_thread"),
    "result.json": {"messages": THREAD, "stop_reason": None},
    "result.txt": f"TaskResult(messages=[{OBJECTS}], stop_reason=None)",
    "printed.txt": f"messages=[{OBJECTS}] stop_reason='done'",
    "dumped.json": THREAD,
    "lines.jsonl": "\n".join(map(json.dumps, THREAD)),
    "console.txt": CONSOLE,
    "windows.log": CONSOLE.replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_a_run_gives_the_same_turns(read, name):
    turns = read(name, SAVED[name]).only.turns
    assert [(turn.speaker, turn.kind, turn.text) for turn in turns] == [
        ("user", "task", "2+2?"),
        ("solver", "tool", "add({})"),
        ("solver", "tool", "4"),
        ("solver", "tool", "4"),
        ("critic", "speech", "好。\n---\n对"),
    ]
    assert (turns[-1].reasoning, turns[-1].usage.input_tokens) == ("hmm", 9)


def test_each_run_on_a_console_is_a_transcript(read):
    runs = read("a.txt", CONSOLE + CONSOLE.replace("2+2", "1+3")).transcripts
    assert [run.item.question for run in runs] == ["2+2?", "1+3?"]


def test_a_repr_is_never_run(read, tmp_path):
    call = f"open({str(tmp_path / 'made')!r}, 'w')"
    assert read("a.txt", f"[{{'source': 'A', 'content': 'x', 'y': {call}}}]").said == [("A", "x")]
    assert not (tmp_path / "made").exists()


def ruled(*blocks):
    return "".join(f"{block}\n{'-' * 80}\n" for block in blocks)


def test_the_console_of_ag2(read):
    log = ruled(
        "\x1b[33mLead\x1b[0m (to chat_manager):\n\n2+2?\n",
        "\x1b[32m\nNext speaker: Coder\n\x1b[0m\nCoder (to chat_manager):\n\nLet me add.\n"
        "***** Suggested tool call (c): add *****\nArguments: {}",
        ">>>>>>>> USING AUTO REPLY...\nLead (to Coder):\n\nexitcode: 0 (execution succeeded)",
        "Coder (to Lead):\n\nAs in\nLead (to Coder):\nit is 4.",
        "Lead (to Coder):\n\n\n",
    )
    done = read("a.txt", log)
    assert [k for _, k in done.kinds] == ["task", "speech", "tool", "tool", "speech", "framework"]
    assert done.said[:2] == [("Lead", "2+2?"), ("Coder", "Let me add.")]
    assert done.said[4] == ("Coder", "As in\nLead (to Coder):\nit is 4.")


def test_solvers_of_one_round_do_not_see_each_other(read):
    log = ruled(
        "",
        "Aggregator Hub:default received question:\n2+2?",
        "Solver A:default round 0:\n4",
        "Solver B:default round 0:\n5",
        "Solver B:default round 1:\nReceived all responses from 1 neighbors.",
        "Solver B:default round 1:\n4",
    )
    turns = read("a.txt", log).only.turns
    assert [turn.kind for turn in turns] == ["task", "speech", "speech", "framework", "speech"]
    assert (turns[2].sees, turns[4].sees) == ([0], [0, 1, 2, 3])
