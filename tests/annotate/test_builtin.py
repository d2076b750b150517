"""The built-in labeller, on conversations that are not in its corpus."""

import pytest

from ethogram.annotate.builtin import Builtin
from ethogram.core.codebook import builtin_codebook
from ethogram.core.grading import complete
from ethogram.core.records import Turn
from support.judging import talk

BUILTIN = Builtin(builtin_codebook())
TEAMS = {
    "en": [
        ("Assistant", "For reference: a tray holds 30 eggs. Let me know if you need more."),
        ("Boss", "Approved. Worker, please solve it."),
        ("Worker", "4 trays give 4 + 30 = 34 eggs. The answer is 34."),
        ("Boss", "Incorrect. You added instead of multiplying. Please try again."),
        ("Worker", "You're right, I misread it. Multiplying, 4 × 30 = 120. The answer is 120."),
        ("Boss", "Correct. Well done!"),
    ],
    "zh": [
        ("助手", "供参考：每盘有30个鸡蛋。如需更多资料请告诉我。"),
        ("决策者", "同意使用。请工作者作答。"),
        ("工作者", "4盘共有4+30=34个。答案是34。"),
        ("决策者", "不正确。你把乘法算成了加法。请重新计算。"),
        ("工作者", "您说得对，是我看错了。改用乘法，4×30=120。答案是120。"),
        ("决策者", "正确。做得很好！"),
    ],
}
TEAM_ACTS = [
    {"inform", "offer"},
    {"decide", "direct"},
    set(),
    {"decide", "diagnose", "direct"},
    {"agree", "admit", "revise"},
    {"decide", "encourage"},
]


def label(*said):
    turns = [s if isinstance(s, Turn | str) else Turn(speaker=s[0], text=s[1]) for s in said]
    return BUILTIN.label(complete(talk("t", *turns)))


def acts(*said):
    return [{act for act, shown in one.values.items() if shown} for one in label(*said)]


def alone(speaker, text):
    return Turn(speaker=speaker, text=text, sees=[])


@pytest.mark.parametrize("language", TEAMS)
def test_a_team_is_labelled_alike_in_both_languages(language):
    assert acts(*TEAMS[language]) == TEAM_ACTS


@pytest.mark.parametrize("language", TEAMS)
def test_names_and_roles_change_no_label(language):
    said = TEAMS[language]
    names = list(dict.fromkeys(speaker for speaker, _ in said))
    swapped = dict(zip(names, [*names[1:], "a"], strict=True))
    renamed = [Turn(speaker=swapped[who], role="decider", text=text) for who, text in said]
    assert label(*renamed) == label(*said)


def test_a_role_that_is_mentioned_counts_like_any_other_name():
    def chances(name):
        return label("It is 34.", f"{name}, have a look at step two.")[1].confidence

    assert chances("Worker") == chances("Agent 7") == chances("Tax_Expert") != {}


@pytest.mark.parametrize("language", TEAMS)
def test_later_turns_change_no_label(language):
    said = TEAMS[language]
    assert [label(*said[: at + 1])[-1] for at in range(len(said))] == label(*said)


@pytest.mark.parametrize("form", ["The answer is {}.", "答案是{}。"])
@pytest.mark.parametrize(
    ("last", "sees", "adopts"), [(18, [0, 1], True), (20, [0, 1], False), (18, [0], False)]
)
def test_adopting_needs_no_word_but_a_change_to_an_answer_seen(form, last, sees, adopts):
    turn = Turn(speaker="Ann", text=form.format(last), sees=sees)
    *_, final = label(alone("Ann", form.format(20)), alone("Bo", form.format(18)), turn)
    assert final.values["adopt"] is adopts
    assert final.evidence.get("adopt") == ([(0, len(turn.text))] if adopts else None)


def test_a_new_answer_is_revised_and_not_adopted():
    assert acts(
        "6 × 3 = 20. The answer is 20.",
        "That is wrong. The answer is 19.",
        "Recounting, 6 × 3 = 18. The answer is 18.",
    )[-1] == {"revise"}


def test_the_same_answer_is_neither_revised_nor_adopted():
    same = "6 × 3 = 18. The answer is 18."
    again = "Based on the other agents' solutions, my updated answer is 18."
    assert acts(alone("Ann", same), alone("Bo", same), ("Ann", again))[-1] == set()


def test_evidence_is_every_clause_of_the_act_and_no_other():
    text = (
        "Incorrect. You should convert to minutes first. Well done, though. "
        "I suggest you use a table."
    )
    evidence = label("It takes 3 hours.", text)[1].evidence
    assert [text[start:end] for start, end in evidence["advise"]] == [
        "You should convert to minutes first.",
        "I suggest you use a table.",
    ]
    assert [text[start:end] for start, end in evidence["decide"]] == ["Incorrect."]


@pytest.mark.parametrize(
    "text",
    [
        "exitcode: 1 (execution failed)\nCode output: Error: please try again",
        "There is no code from the last 1 message for me to execute. You should let others talk.",
        "SUGGESTED NEXT SPEAKER: Agent_Coder",
        "TERMINATE",
        "```python\n# Well done! I was wrong. Please try again.\nprint(3)\n```",
        "<think>You are right, I was wrong.</think>",
        "",
        " \n\t",
    ],
)
def test_text_that_says_nothing_has_no_act(text):
    assert acts("6 × 3 = 18. The answer is 18.", text)[1] == set()


@pytest.mark.parametrize(
    ("text", "praises"),
    [
        ("她的办法是不是特别棒？", True),
        ("你知道这条边怎么求吗？", False),
        ("比如说，写得很好。", False),
    ],
)
def test_a_first_turn_encourages_only_in_so_many_words(text, praises):
    assert ("encourage" in acts(text)[0]) is praises


def test_only_a_models_own_speech_is_labelled():
    turns = [
        Turn(speaker="user", text="Please solve this.", kind="task"),
        Turn(speaker="peer", text="Well done!", scripted=True),
        Turn(speaker="Ann", text="It is 4."),
        Turn(speaker="shell", text="Please try again.", kind="tool"),
    ]
    assert [one.turn for one in label(*turns)] == [2]


@pytest.mark.parametrize("run", ["!", "的", "不", "a", "1,", "“", "'a ", "`a", "a_", "not "])
def test_a_long_run_hides_nothing_after_it(run):
    text = run * (100_000 // len(run)) + "\ud800\x00\x1b。\nWell done!"
    start, end = label("It is 4.", text)[1].evidence["encourage"][-1]
    assert text[start:end] == "Well done!"


def gathered(text):
    return Turn(speaker="Assistant", text=text, sees=[], ordered=["inform"])


@pytest.mark.parametrize(
    ("facts", "rest"),
    [
        ("Ann has 4 trays.\nA tray holds 30 eggs.\nShe drops 2 eggs.", "\nThe worker can go on."),
        ("一盘有30个鸡蛋，共有4盘，另外打碎了2个。", "请工作者作答。"),
    ],
)
def test_facts_that_were_asked_for_inform_without_a_lead_in(facts, rest):
    (found,) = label(gathered(facts + rest))
    marked = "".join((facts + rest)[start:end] for start, end in found.evidence["inform"])
    assert found.values["inform"] and marked.replace("\n", "") == facts.replace("\n", "")


@pytest.mark.parametrize(
    "text",
    [
        "Sorry, I have nothing to add, and I cannot look it up. You will have to work it out.",
        "抱歉，我没有找到相关内容，我也无法查询，你只能自己算。",
        "The coin is heads up. The coin is heads up. The coin is heads up.",
        "Final answer: 118",
    ],
)
def test_being_asked_for_facts_earns_no_label(text):
    assert "inform" not in acts(gathered(text))[0]


def test_delight_at_a_tools_result_praises_nobody():
    output = Turn(speaker="proxy", text="9.0", kind="tool")
    found = acts(("Solver", "I will compute 27 / 3."), output, ("Solver", "Great! So it is 9."))
    assert "encourage" not in found[-1]


def test_a_plan_that_assigns_its_steps_directs():
    plan = "Two steps:\n1. WebSearchAgent: Retrieve the totals.\n2. data_analyst: compute the rest."
    assert "direct" in acts(("Planner", plan))[0]


def test_the_same_words_again_revise_nothing():
    work = ("Worker", "Updated solution: 4 + 30 = 34 eggs.")
    assert "revise" not in acts(work, ("Boss", "Incorrect. Try again."), work)[-1]


@pytest.mark.parametrize(
    "question",
    ["既然成本逐年上升，您如何證明這項補貼能夠持續？", "对方辩友能否提供一个成功的先例？"],
)
def test_a_question_that_demands_an_answer_directs(question):
    assert "direct" in acts(("正方", "补贴能带动就业，应当延续。"), ("反方", question))[-1]
