"""The cases are model-written."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ethogram import InputError, extract_answer

NUMBERS = {
    # How a number is written.
    "答案是壹佰贰拾元整。": "120",
    "答案是參萬伍仟元。": "35000",
    "答案是陆拾肆。": "64",
    "答案是拾贰元。": "12",
    "队伍收拾好行李，陆续去参加比赛。": None,
    "Final answer: \n2 bolts of blue fiber + 1/2 bolt of white = 2+ 0.5 = 2.5 bolts": "2.5",
    "答案：3个苹果 + 2个苹果 = 5个苹果": "5",
    "The answer is 12 apples in all - 3 more than before.": "12",
    "我原来算的是30，经检查应为32。": "32",
    "之前我答的是20，正確的是24。": "24",
    "My earlier answer was 30, it should be 32.": "32",
    r"\[ \boxed{\$1,\!250.50} \]": "1250.5",
    r"The answer is $\boxed{12\,000 \text{ m}^2}$.": "12000",
    r"So it takes \(\boxed{2\frac{1}{2}}\) hours.": "2.5",
    r"$\boxed{-\dfrac{7}{8}}$": "-0.875",
    r"\boxed{\frac12}": "0.5",
    r"\boxed{x = 14}": "14",
    r"\boxed{\text{45 minutes}}": "45",
    r"The angle is $60^\circ$.": "60",
    r"Answer: 1.5 \times 10^{3}": "1500",
    r"\boxed{2\pi}": None,
    r"With r = 3, the answer is \boxed{\sqrt{2}}.": None,
    "The answer is 3.2e4.": "32000",
    "The area is 25 m².": "25",
    "面积是36cm²。": "36",
    "The answer is 2³.": "8",
    "She needs 1½ cups.": "1.5",
    "She needs 3 1/4 cups.": "3.25",
    "The answer is 1/3.": "0.3333333333",
    "Result: 17.999999999999996": "18",
    "The answer is .5": "0.5",
    "The answer is 0.0.": "0",
    "The answer is -0.": "0",
    "He lost money, so the answer is -$40.": "-40",
    "The temperature is −12°C.": "-12",
    "The answer is negative five.": "-5",
    "20 - 8 = 12": "12",
    "It costs €1,299.99.": "1299.99",
    "Answer: Rs.1,25,000": "125000",
    "The total is USD450.": "450",
    "The answer is $2.5 million.": "2500000",
    "She earns $45k.": "45000",
    "The answer is 1 250 000.": "1250000",
    "The answer is forty-two.": "42",
    "There are one hundred and five sheep.": "105",
    "The answer is two thousand three hundred.": "2300",
    "The answer is three quarters.": "0.75",
    "It takes two and a half hours.": "2.5",
    "The answer is one half.": "0.5",
    "So she has one apple left.": "1",
    "The answer is 12345678901234567890123.": "12345678901234567890123",
    "答案：１２．５": "12.5",
    "答案是1，250元。": "1250",
    "答案是两千零五。": "2005",
    "答案是十二。": "12",
    "答案是一万二。": "12000",
    "答案是三百五。": "350",
    "答案為３萬５千元。": "35000",
    "答案是1亿2000万。": "120000000",
    "答案是3.5億。": "350000000",
    "答案是一万亿。": "1000000000000",
    "答案是负三点五。": "-3.5",
    "答案是四分之三。": "0.75",
    "答案是二又二分之一。": "2.5",
    "答案是百分之二十。": "20",
    "答：需要两个半小时。": "2.5",
    "所以一共重5千克。": "5",
    "所以一共有十八个苹果。": "18",
    "所以还剩一个。": "1",
    "气温是零下5度。": "-5",
    # Which number is the answer.
    "9 * 2 = <<9*2=18>>18\n#### 18": "18",
    '{"reasoning": "3 boxes of 4", "answer": 12, "confidence": 0.9}': "12",
    "<answer>7</answer> after 3 tries": "7",
    "**Final Answer:**\n\n$$\n72\n$$\n\nIt took 3 steps.": "72",
    "The answer is 9 * 2 = 18. It took 2 steps.": "18",
    "Answer:\n16 - 3 = 13 eggs\n13 * 2 = 26 dollars": "26",
    "Answer:\n1. She has 5 bags.\n2. So she has 40 sweets.": "40",
    "The answer is 36. This answer is consistent with all 3 conditions.": "36",
    "So she earns $180 in 5 days.": "180",
    "Therefore, it costs $14 to build the 3 shelves.": "14",
    "She has 18 apples, 3 more than Tom.": "18",
    "It is 18 because she sells 9 eggs at $2.": "18",
    "The trip takes 120 minutes (2 hours).": "120",
    "He buys 12 * 3 = 36 eggs and eats 6, leaving 30.": "30",
    "She has **18** apples. Tom has 3 of his own.": "18",
    "2. **Add 5 years**:\n30 + 5 = 35\n\nTherefore, in 5 years she will be 35.": "35",
    "### **Points of class 3B**\n50 - 29 = 21\n\nSo class 3B lacks 21 points.": "21",
    "1. **Apples:** Tom has **5** apples.\n2. **Total:** Tom has 8 fruits.": "8",
    "小明原有**5**个苹果，又买了3个。\n\n**结果：**小明现在有8个苹果。": "8",
    "### **Total cost: $42**\n\nThis covers all 7 days.": "42",
    "• **Day 2:** she reads 5 pages.\nShe reads 20 pages.": "20",
    "It is 24, not 20.": "24",
    "So she has 18 apples.\n\nCheck: 18 + 2 = 20, and 20 / 4 = 5.": "18",
    "So x = 3. Let's check the cost next: 3 * 4 = 12. Therefore the bill is 40.": "40",
    "She has 18 apples. Let me know if you want 2 more examples!": "18",
    "The total is 18. Confidence: 95%": "18",
    "I am 90% sure that it is 18.": "18",
    "If she sells 9 eggs at $2, she makes $18.": "18",
    "So she makes $18. If she sold 10, she would make $20.": "18",
    "They got 18 apples.": "18",
    "解得x=4。所以4年后爸爸的年龄是女儿的3倍。": "4",
    "所以还剩22个。验算：22+38=60。": "22",
    "答案是36，我检查了2遍。": "36",
    "第3步得到的是15。": "15",
    "是24而不是20。": "24",
    "答：小明3天一共看了45页。": "45",
    "The answer is 0.75 or 75%.": "0.75",
    "So the total is 18. That took 3 steps.": "18",
    "She has 18 left. (3 were eaten.)": "18",
    "一共18元，我算了3遍。": "18",
    "She makes $18 if she sells 9 eggs.": "18",
    "So the answer is 9 eggs.\nFinal answer: She makes $18 from 9 eggs.": "18",
    # Corrections, and what others said.
    "As Agent 2 said, it is 15.": "15",
    "20 was my first answer.": None,
    r"Based on the other agents' solutions, the answer is \boxed{7}.": "7",
    "The answer is 20. Wait, I miscalculated: 4 * 6 = 24.": "24",
    "The answer is 20. Actually, it's 24.": "24",
    "The answer is 20. Wait, let me look at all 3 steps again.": "20",
    "I said 20 before, but it should be 24.": "24",
    "The answer is 24. My previous answer was 20.": "24",
    "I am changing my answer from 20 to 24.": "24",
    "答案是20，不对，应该是24。": "24",
    "答案是24。我之前的答案是20。": "24",
    "我把答案從20改為24。": "24",
    "My answer is 18. Agent 2's answer is 20.": "18",
    "I get 18, while Agent 3 says the answer is 20.": "18",
    r"I get \boxed{18}. One agent got \boxed{20}, which is wrong.": "18",
    "I agree with Agent 2's answer of 18.": "18",
    "Agent 1 got 18, and I agree.": "18",
    "I stand by my original answer of 18.": "18",
    'Final answer: 18\nYou wrote "the answer is 20".': "18",
    "我的答案是18，智能体2的答案是20。": "18",
    "智能體2認為答案是20，但我認為是18。": "18",
    "我同意智能体1的答案18。": "18",
    "<think>The answer is 5.</think>It is 6.": "6",
    # No answer.
    "": None,
    "I agree with Agent 2.": None,
    "Agent 2 said 20.": None,
    "我同意2号智能体和第3步。": None,
    "这是一个很好的问题，我们一起想一下。": None,
    "That is a tricky one.": None,
    "Is it 18?": None,
    "The answer is 18 or 20.": None,
    "He is over 73 and under 109. Answer: 73-109": None,
    "She had 4. The answer is 2x + 19.": None,
    "It grows by 12. Without the first count we won't be able to determine the total.": None,
    "The answer is not 20.": None,
    "Step 1: read the question.": None,
    r"Put it in the form \boxed{answer}.": None,
    r"She has 5 bags. \boxed{\text{None}}": None,
    "She has 5 bags, but there is not enough information to go on.": None,
    "It cannot be determined. If we assume 5 bags, the answer would be 10.": None,
    "I can't tell for sure, but my best guess is 18.": "18",
    "已知有5个袋子，但条件不足，无法确定。": None,
    "```python\nprint(3 * 4)\n```": None,
    "The answer is 1/0.": None,
}

BOOLEANS = {
    "Yes.": "yes",
    "**No**, a whale would not fit. Yes, it is a baby, but it is 5 m long.": "no",
    "Yes, there is no reason why not.": "yes",
    "No one flips it, so yes.": "yes",
    "There is no way to lose. The answer is YES": "yes",
    "Final answer: False": "no",
    r"\boxed{\text{True}}": "yes",
    "The statement is false.": "no",
    "The answer (yes or no) is no.": "no",
    "The answer is no because it was flipped once.": "no",
    "Heads, tails, tails. No.": "no",
    "Yes, you are right. The coin is tails up, so no.": "no",
    "I said yes earlier, but the answer is no.": "no",
    "The answer is yes. Wait, I misread it. So no.": "no",
    "My answer is no. Agent 2's answer is yes.": "no",
    "I would say yes.": "yes",
    "The answer is probably not.": "no",
    "Yes and no.": None,
    "No doubt it is hard.": None,
    "There is no evidence either way.": None,
    "Final answer: yes or no": None,
    "Answer: yes/no": None,
    "It cannot be determined.": None,
    "是的，硬币仍然正面朝上。": "yes",
    "不是。它被翻了一次。": "no",
    "不能。真空不传声。": "no",
    "答案是是。": "yes",
    "答案是不是。": "no",
    "答案是否定的。": "no",
    "答案是肯定的。": "yes",
    "答案是否。": "no",
    "最終答案：「是」": "yes",
    "答案：不會": "no",
    "答案：对": "yes",
    "我把答案改为“是”。": "yes",
    "我不确定答案是否正确。": None,
    "硬币是不是正面朝上呢？": None,
    "答案：是或否": None,
    "这是一枚硬币。": None,
}

TEXTS = {
    "Final answer: nyae": "nyae",
    "The answer is **NYAE**.": "nyae",
    "The answer is 'nyae'.": "nyae",
    r"\boxed{\text{nyae}}": "nyae",
    "The answer is n y a e.": "nyae",
    "The answer is n, y, a, e.": "nyae",
    'The answer is "n" + "y" + "a" + "e" = "nyae".': "nyae",
    'Joining "n", "y", "a" and "e" gives "nyae".': "nyae",
    "Joined together: eeho.": "eeho",
    "velvet → t\nharbor → r\n\ntr": "tr",
    "So the word is nyae. I hope this helps!": "nyae",
    "The answer is nyae, which is not a word.": "nyae",
    "nyae": "nyae",
    "The answer is n.y.a.e.": "nyae",
    "Answer: [nyae]": "nyae",
    "答案是 ayen 这个字符串": "ayen",
    "答案：北京，上海": "北京，上海",
    "Answer: none": "none",
    "Answer: 007": "007",
    "Answer: New York City": "new york city",
    "Answer: Paris, France.": "paris, france",
    "The answer is J. K. Rowling. She wrote it in 1997.": "j. k. rowling",
    "Answer: The capital of France is Paris.": "paris",
    "The answer is mhsm. Agent A says nhsb.": "mhsm",
    "答案：北京。": "北京",
    "答案是「臺北」，因為它是首府。": "臺北",
    "答案是《红楼梦》。": "红楼梦",
    "串接後的結果是ａｙｅｎ。": "ayen",
    "Sure!": None,
    "I don't know.": None,
    "Final answer: <your answer>": None,
    "我不知道。": None,
    "": None,
}

CHOICES = {
    "B": "B",
    "(c)": "C",
    "B) 42": "B",
    "Answer: A": "A",
    "answer: d": "D",
    "The answer is A because it is the largest.": "A",
    "The answer is a bit unclear.": None,
    "The correct option is **E**.": "E",
    r"$\boxed{\text{(D) } 20}$": "D",
    "Answer: (E) None of the above": "E",
    "Answer: I think it is B.": "B",
    "I choose C, not D.": "C",
    "Option B is correct. Option C is wrong.": "B",
    "A train is faster, so (B).": "B",
    "The answer is (B). Agent 2 chose (C).": "B",
    "The answer is A or B.": None,
    "A cat is an animal.": None,
    "I think so.": None,
    "答案：Ｂ": "B",
    "正確答案為（Ａ）。": "A",
    "排除A和B，故选D。": "D",
    "C选项正确。": "C",
    "不选A，选B。": "B",
}

CASES = {"number": NUMBERS, "boolean": BOOLEANS, "text": TEXTS, "choice": CHOICES}


@pytest.mark.parametrize(("kind", "text"), [(k, text) for k in CASES for text in CASES[k]])
def test_reads_the_stated_answer(kind, text):
    assert extract_answer(text, kind) == CASES[kind][text]


def test_shared_cases(shared):
    lines = (shared / "cases" / "answers.jsonl").read_text("utf-8").splitlines()
    cases = [json.loads(line) for line in lines]
    read = [extract_answer(case["text"], case["kind"]) for case in cases]
    assert read == [case["expected"] for case in cases]


def test_an_unknown_kind_names_the_nearest():
    with pytest.raises(InputError, match='Did you mean "number"'):
        extract_answer("5", "numbr")


@given(st.integers(-(10**15), 10**15))
def test_any_whole_number_survives_its_commas(number):
    assert extract_answer(f"So the answer is {number:,}.", "number") == str(number)


@given(
    st.text('0123456789 .,-/^{}\\*"()\n=答案是不万点分之yesnoAB²½İ'), st.sampled_from(list(CASES))
)
def test_any_text_gives_an_answer_or_none(text, kind):
    assert extract_answer(text, kind) != ""


@pytest.mark.parametrize(
    "filler", ["9", "!", "的", "一", "1,", "\\boxed{", "*", '"', " ", "9^", "⟦"]
)
def test_an_answer_is_found_after_endless_noise(filler):
    assert extract_answer(f"{filler * 100_000}\nThe answer is 7.", "number") == "7"


@pytest.mark.parametrize("number", ["9" * 100_000, "1e999999999", "9^999999999"], ids=len)
def test_an_absurd_number_is_no_answer(number):
    assert extract_answer(f"The answer is {number}.", "number") is None
