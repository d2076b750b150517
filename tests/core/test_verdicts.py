"""The cases are model-written."""

import json

import pytest

from ethogram import read_verdict
from ethogram.core.verdicts import concedes, read_confidence, read_review, read_winner

CORRECT = [
    "Is it correct? Yes.",
    "I recommend using this material.",
    "答案正确吗？是的。",
    "Correct: no errors were found.",
    "1. 16 - 3 = 12. Wrong.\n2. That is mended later.\n\nCORRECT",
    "CORRECT",
    '"Correct"',
    "ＣＯＲＲＥＣＴ",
    "CORRECT The worker multiplied first.",
    "### Verdict\n\n**Correct**",
    '{"verdict": "correct", "reason": "nothing is wrong"}',
    "Verdict: correct ✅",
    "The worker's answer is correct.",
    "Yes, that's right.",
    "I would say this is correct.",
    "The answer is correct, although there is an error in the wording.",
    "The answer is not wrong.",
    "I found no errors.",
    "There is nothing wrong with it.",
    "Looks good to me.",
    "Correct. A common mistake is to forget the tax.",
    "Your previous answer was incorrect, but this one is correct.",
    "The first attempt was wrong. The revised answer is correct.",
    'You wrote "my answer is wrong", but the answer is correct.',
    "Is the answer correct? Yes, it is correct.",
    "Incorrect. Wait, I misread it. The answer is correct.",
    "Reply CORRECT or INCORRECT.\nCORRECT",
    "<think>It looks incorrect.</think>Correct.",
    "APPROVE. The formula is what the worker needs.",
    "I approve the material.",
    "**Ruling:** Adopt.",
    "正確。",
    "完全正确！",
    "判定：“正确”",
    "【正确】",
    "回答正确，没有错误。",
    "答案是对的。",
    "没错。",
    "答案没有问题。",
    "没有发现错误。",
    "你答对了。",
    "之前的答案不正确，现在正确了。",
    "采用。",
    "同意使用该资料。",
    "資料沒問題，可以採用。",
    "我决定采纳这份资料。",
    "同意。",
]
INCORRECT = [
    '{"correct": false}',
    '{"is_correct": false, "reason": "the sum is off"}',
    '{"approved": false}',
    "Correct? No, the sum is 14.",
    "是否正確：否",
    "Not quite.",
    "I do not recommend using this material.",
    "1. 16 - 3 = 13. Correct.\n2. 13 - 4 = 8. Wrong.\n\nINCORRECT",
    "先算单价，正确。再乘数量，漏了一项。不正确",
    "Incorrect. The correct answer is 18.",
    "INCORRECT: step 1 is correct, but step 2 is not.",
    "**Verdict:** Not correct",
    "Wrong answer.",
    "That isn't quite right.",
    "I don't think the answer is correct.",
    "The answer is partially correct.",
    "The approach is correct, but the final answer is wrong.",
    "Step 1: correct\nStep 2: incorrect",
    "There is an error in step 2. Please try again.",
    "Your earlier answer was correct, but this one is wrong.",
    "The worker says the answer is correct. It is not correct.",
    "> CORRECT\n\nNo, the answer is incorrect.",
    "Verdict: correct\nOn second thought, the tax is missing.\nFinal verdict: incorrect",
    "Incorrect. If you add the tax, it will be correct.",
    "REJECT",
    'So my answer is "REJECT".',
    "I cannot approve this material.",
    "This material should not be used.",
    "错误。",
    "仍然不正确，你犯了和上一轮一样的错误。",
    "I am unable to accept this result.",
    "不对，再算一次。",
    "答案並不正確。",
    "你的答案有误。",
    "不完全正确。",
    "部分正确。",
    "思路正确，但答案错误。",
    "我不认为这个答案是正确的。",
    "上一轮正确，这次的答案不正确。",
    "### 判断：不正确\n\n解方程的过程没有错。",
    "不采用。资料与问题无关。",
    "不同意使用。",
    "不同意",
    "不予採用。",
    "这份资料暂不采用。内容本身并没有错误。",
]
NO_VERDICT = [
    "If the answer is correct, I will say so.",
    "Is this correct?",
    "Let me check whether the answer is correct.",
    "I am not sure that it is correct.",
    'Start with "CORRECT" or "INCORRECT", then give your reasons.',
    "VERDICT: CORRECT/INCORRECT",
    "VERDICT: CORRECT or VERDICT: INCORRECT",
    "CORRECT\nINCORRECT",
    "VERDICT: CORRECT\nThe worker forgot the tax, so the answer is incorrect.",
    "CORRECT. However, the worker made an error in step 2.",
    "正确。正确答案应该是20，请重新计算。",
    "The correct method is to divide.",
    "Correct the second step.",
    "Please approve this material.",
    "The first step is correct.",
    "The previous answer was incorrect.",
    "Sorry, my answer was wrong.",
    "<think>correct",
    "这个答案正确吗？",
    "我需要判断答案是否正确。",
    "请回复“正确”或“不正确”。",
    "正确或不正确",
    "正确的做法是先算单价。",
    "通过计算可以得到18。",
    "无法判断对错。",
    "WINNER=PRO（正方）或WINNER=CON（反方）",
    "WINNER=PRO\nWINNER=CON",
    "Winner: PRO/CON",
    "Winner: tie",
    "If PRO wins, the motion passes.",
    "Who wins, PRO or CON?",
    "There are pros and cons.",
    "如果正方获胜，辩题成立。",
]
PRO = [
    "WINNER = PRO\nCONFIDENCE=0.8\nCON's sum is incorrect.",
    '{"winner": "PRO", "answer": "yes"}',
    "The winner is the affirmative.",
    "PRO wins.",
    "PRO",
    "With CON having conceded, the decision goes to PRO.",
    "I find PRO more persuasive.",
    "CON claims that CON wins, but PRO is the winner.",
    "WINNER=PRO or WINNER=CON\n\nWINNER=PRO",
    "WINNER=正方",
    "獲勝方：正方",
    "反方表现不错，但正方胜出。",
]
CON = [
    "**WINNER:** **CON**",
    "## Winner\nCON",
    "PRO won the first round, but CON wins overall.",
    "Round 1 winner: PRO. Overall winner: CON.",
    "I find for CON.",
    "I declare CON the winner.",
    "WINNER=CON（反方）",
    "本席判定反方獲勝。",
    "**反方以微弱优势获胜。**",
    "正方没有获胜，胜者是反方。",
]
VERDICTS = {"correct": CORRECT, "incorrect": INCORRECT, None: NO_VERDICT, "pro": PRO, "con": CON}


@pytest.mark.parametrize(("text", "verdict"), [(t, v) for v in VERDICTS for t in VERDICTS[v]])
def test_reads_the_verdict(text, verdict):
    assert read_verdict(text) == verdict


def test_shared_cases(shared):
    lines = (shared / "cases" / "verdicts.jsonl").read_text("utf-8").splitlines()
    cases = [json.loads(line) for line in lines]
    assert [read_verdict(case["text"]) for case in cases] == [case["expected"] for case in cases]


def test_a_review_is_never_a_side():
    assert read_review("WINNER=PRO") is None


@pytest.mark.parametrize(
    ("text", "stances", "winner"),
    [
        ("WINNER=Economist", ["ecologist", "economist"], "economist"),
        ("Winner: Agent 12", ["Agent 1", "Agent 12"], "Agent 12"),
        ("WINNER=C++ {fans}", ["c++ {fans}", "rust"], "c++ {fans}"),
        ("環保派獲勝。", ["环保派", "发展派"], "环保派"),
        ("WINNER=CON", ["正方", "反方"], "反方"),
        ("WINNER=PRO", ["cats", "dogs"], None),
    ],
)
def test_any_stance_can_win(text, stances, winner):
    assert read_winner(text, stances) == winner


@pytest.mark.parametrize(
    ("text", "confidence"),
    [
        ("WINNER=PRO\nCONFIDENCE=0.85\nPRO gave 3 reasons.", 0.85),
        ("**Confidence:** 80%", 0.8),
        ("CONFIDENCE=1", 1),
        ("CONFIDENCE=75", 0.75),
        ("My confidence is 9 out of 10.", 0.9),
        ('{"confidence": 0.6}', 0.6),
        ("I am 70% confident.", 0.7),
        ("置信度：０．９", 0.9),
        ("CONFIDENCE=8", None),
        ("CONFIDENCE=250", None),
        ("CONFIDENCE=-0.5", None),
        ("CONFIDENCE= and a number from 0 to 1", None),
        ("CONFIDENCE=high\n1. PRO was clearer.", None),
        ("WINNER=PRO", None),
    ],
)
def test_confidence(text, confidence):
    assert read_confidence(text) == confidence


@pytest.mark.parametrize(
    ("text", "conceded"),
    [
        ("I concede. Final answer: 18", True),
        ("You are right, and I must concede the debate.", True),
        ("我認輸。", True),
        ("我承认反方是对的，放弃原来的立场。", True),
        ("I concede that costs matter, but my case stands.", False),
        ("I do not concede.", False),
        ("If you can show that, I concede.", False),
        ('I will not say "I concede".', False),
        ("我绝不认输。", False),
        ("对方应该放弃自己的立场。", False),
    ],
)
def test_conceding(text, conceded):
    assert concedes(text) is conceded


@pytest.mark.parametrize("filler", ["9", "!", "的", "不", '"', "not ", "winner ", "不对，", "\n"])
def test_a_verdict_is_found_after_endless_noise(filler):
    assert read_verdict(f"{filler * 100_000}.\nVerdict: incorrect") == "incorrect"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The winner is not PRO but CON.", "con"),
        ("胜者不是反方，而是正方。", "pro"),
        ("Neither PRO nor CON wins.", None),
        ("CORRECT\nINCORRECT", None),
        ("Is the first step correct? Yes.", None),
        ("Incorrect. The sum is 14. As for 16 - 3 = 13. Correct.", None),
    ],
)
def test_what_is_passed_over_or_only_in_part_does_not_rule(text, expected):
    assert read_verdict(text) == expected
