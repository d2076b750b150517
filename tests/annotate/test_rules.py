"""The cues alone, as the labeller named `rules` reads them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ethogram.annotate.rules import Rules
from ethogram.annotate.segmentation import clauses
from ethogram.core.codebook import builtin_codebook
from support.judging import talk

RULES = Rules(builtin_codebook())


def found(text):
    (label,) = RULES.label(talk("t", text))
    return {act: [text[start:end] for start, end in spans] for act, spans in label.evidence.items()}


@pytest.mark.parametrize(
    ("act", "english", "chinese"),
    [
        ("decide", "Your result is not correct.", "你的结果不正确。"),
        ("direct", "Could you run the tests?", "麻烦你核对一下第二步。"),
        ("advise", "I suggest you draw a table.", "建议先画一张表。"),
        ("diagnose", "You forgot the deposit.", "你漏掉了押金。"),
        ("encourage", "Nicely done!", "你做得很好！"),
        ("agree", "I agree with both of you.", "我同意你的看法。"),
        ("adopt", "I'm switching to 35.", "我放弃原来的立场。"),
        ("inform", "For reference, a mile is 1.6 km.", "供你参考：一打是12个。"),
        ("propose", "There are two ways to start.", "这里有两种思路。"),
        ("offer", "Let me know if you need more.", "如果还缺什么，随时告诉我。"),
        ("admit", "I miscounted the days.", "我刚才数错了天数。"),
        ("revise", "Here is the corrected query.", "答案更正为35。"),
        ("learn", "Next time I will check the units.", "我下次会先看单位。"),
        ("resist", "I stand by 40.", "我仍然认为是40。"),
    ],
)
def test_each_act_has_cues_in_both_languages(act, english, chinese):
    assert act in found(english)
    assert act in found(chinese)


@pytest.mark.parametrize(
    ("act", "text"),
    [
        ("agree", "I don't think I agree with that."),
        ("agree", "我不同意你的看法。"),
        ("encourage", "That wasn't a good effort."),
        ("encourage", "这样写不是很好。"),
        ("admit", 'The log shows "I was wrong" twice.'),
        ("admit", "The log shows 'I was wrong' twice."),
        ("admit", "他回了一句「我算錯了」。"),
        ("admit", "You said I was wrong."),
        ("admit", "你说我算错了。"),
        ("admit", "> I was wrong\nWho wrote that?"),
        ("admit", "Had I made an error, the totals would differ."),
        ("decide", "If your answer is incorrect, the test fails."),
        ("decide", "如果你的答案不正确，测试就会失败。"),
        ("decide", "I will check whether your answer is correct."),
        ("decide", "So your answer is correct?"),
        ("decide", "你的答案正确吗"),
        ("decide", "My answer is correct."),
        ("admit", "```python\n# I was wrong\n```"),
        ("admit", "```python\n# I was wrong, and the block is cut off"),
        ("admit", "The flag is `my mistake`."),
        ("admit", "<think>I was wrong.</think>It is 6."),
        ("admit", "I was wrong.</think>It is 6."),
        ("admit", "You overlooked the tax."),
        ("diagnose", "I overlooked the tax."),
        ("diagnose", "我忽略了税费。"),
        ("direct", "他提交了申请。"),
        ("direct", "The host was pleased."),
        ("decide", "exitcode: 1\nCode output: Your answer is incorrect."),
    ],
)
def test_words_that_are_not_asserted_show_no_act(act, text):
    assert act not in found(text)


def test_words_that_only_look_like_negators_do_not_negate():
    assert "agree" in found("不过我同意你的看法。")
    assert "admit" in found("No, I was wrong.")


@pytest.mark.parametrize(
    ("text", "act", "evidence"),
    [
        ("共12個，你漏掉了押金。其餘無誤", "diagnose", ["你漏掉了押金。"]),
        ("It is 5, but I misread it. Six. My bad!", "admit", ["but I misread it.", "My bad!"]),
        ("🙂 <think>Hm.</think>  **Well done!** Next.", "encourage", ["Well done!"]),
        ("Your   answer is **correct**.", "decide", ["Your   answer is **correct**."]),
        ("结果是3，这个是my mistake，见上。", "admit", ["这个是my mistake，"]),
        ("ＷＥＬＬ ＤＯＮＥ", "encourage", ["ＷＥＬＬ ＤＯＮＥ"]),
        ("You’re right. It costs $3.50.", "agree", ["You’re right."]),
    ],
)
def test_evidence_is_each_clause_in_the_original_text(text, act, evidence):
    assert found(text)[act] == evidence


def test_a_paragraph_in_quotation_marks_is_the_speakers_own():
    asked = '"Could you please check the second total against the invoice for me?"'
    assert "direct" in found(f"My question:\n{asked}")
    assert "direct" not in found(f"Earlier, Bo wrote:\n{asked}")


def test_clauses_keep_numbers_and_code_whole():
    text = "1. Pay $1,200.50, e.g. by card.\nRun:\n```\na = 1; b = 2.\n```\n好，共3,000元"
    assert [text[start:end] for start, end in clauses(text)] == [
        "1. Pay $1,200.50, e.g. by card.",
        "Run:",
        "```\na = 1; b = 2.\n```",
        "好，",
        "共3,000元",
    ]


@given(st.text("ab 请，。.*`\"'“”\n\0\u200b½İ🙂", max_size=60))
def test_clauses_are_in_order_and_never_empty(text):
    edges = [edge for span in clauses(text) for edge in span]
    assert edges == sorted(edges)
    assert all(text[start:end].strip() for start, end in clauses(text))
