"""Plain wording of each act and of its near misses, which no context may outvote."""

import pytest
from opencc import OpenCC

from ethogram.annotate.builtin import Builtin
from ethogram.core.codebook import builtin_codebook
from ethogram.core.grading import complete
from support.judging import talk

BUILTIN = Builtin(builtin_codebook())
TRADITIONAL = OpenCC("s2t").convert
ASIDES = {True: "The shop opens at nine.", False: "商店九点开门。"}
BEFORE = {
    True: ["It is 4 × 5 = 20.", "I get 18, not 20.", "Hm, 4 × 5.", "That is incorrect."],
    False: ["4×5=20，答案是20。", "我算出来是18。", "嗯，4×5。", "不正确。"],
}
YES = {
    "decide": ["Your result is correct.", "WINNER=PRO", "不正确。", "同意采用这份材料。"],
    "direct": ["Coder, run the tests and tell me.", "Please try again.", "请助手重新整理。"],
    "advise": [
        "You should convert to hours first.",
        "建议先求总数，再平分。",
        "你应该先统一单位。",
    ],
    "diagnose": ["You left out the deposit.", "第三步把半径当成了直径。", "你漏掉了押金。"],
    "encourage": ["Great work!", "You can do it!", "相信自己！", "写得很好。"],
    "agree": ["I agree with both of you.", "You are right.", "你说得对。", "我按你的意见办。"],
    "inform": ["Here is a query you can run.", "供参考：利息=本金×利率。"],
    "propose": ["We could draw a table or set up an equation.", "有两种思路可选：画图或设未知数。"],
    "offer": ["Let me know if you need more figures.", "如需别的数据请告诉我。"],
    "admit": ["I misread the table.", "That was my mistake.", "我刚才算错了。"],
    "revise": ["I have changed my answer to 19.", "根据你的意见，改为先扣运费。"],
    "learn": ["This time I made sure to count both ends.", "以后我会先看清单位。"],
    "resist": ["I stand by my result.", "我仍然认为是20。"],
}
NO = {
    "decide": [
        "If it is wrong, I will start over.",
        "Is this answer correct?",
        "如果不正确，我就重做。",
    ],
    "direct": ["Let's work out 6 × 7.", "Let me know if you need more.", "如需别的数据请告诉我。"],
    "advise": ["Try again.", "请重做。"],
    "diagnose": ["Wrong.", "I forgot the deposit.", "不对。", "我漏掉了押金。"],
    "encourage": ["Thank you.", "Correct.", "谢谢。", "正确。"],
    "agree": ["I do not agree.", "Thanks.", "我不同意。", "这一点我无法认同。"],
    "admit": ["You said I was wrong.", "Sorry for the wait.", "你说我算错了。", "抱歉，久等了。"],
    "revise": ["If it is wrong, I will redo it.", "如果不对，我会重新计算。"],
    "learn": ["Next time you should check the units.", "下次你要先看清单位。"],
}


def readings(sentence):
    """The sentence in each script, alone and beside another, after two or four earlier turns."""
    english = sentence.isascii() or sentence[0].isascii()
    aside = ASIDES[english]
    for said in (sentence, f"{aside}\n{sentence}", f"{sentence}\n{aside}"):
        for before in (BEFORE[english][:2], BEFORE[english]):
            for script in (str,) if english else (str, TRADITIONAL):
                turns = list(map(script, [*before, said]))
                yield turns[-1], script(sentence), BUILTIN.label(complete(talk("t", *turns)))[-1]


@pytest.mark.parametrize(("act", "sentence"), [(a, s) for a, some in YES.items() for s in some])
def test_plain_wording_shows_its_act_and_is_all_of_the_evidence(act, sentence):
    for text, written, label in readings(sentence):
        assert "".join(text[a:b] for a, b in label.evidence.get(act, [])).replace(" ", "") == (
            written.replace(" ", "")
        )


@pytest.mark.parametrize(("act", "sentence"), [(a, s) for a, some in NO.items() for s in some])
def test_a_near_miss_does_not(act, sentence):
    assert not any(label.values[act] for _, _, label in readings(sentence))


def test_each_sentence_is_evidence_of_its_own_act_alone():
    sentences = {
        "decide": "INCORRECT.",
        "advise": "You should add the tens first.",
        None: "The question concerns a sum of two whole numbers.",
        "encourage": "Keep going, you can do it!",
    }
    text = " ".join(sentences.values())
    evidence = BUILTIN.label(talk("t", "38 + 45 = 73.", text))[1].evidence
    found = {act: " ".join(text[a:b] for a, b in spans) for act, spans in evidence.items()}
    assert found == {act: sentence for act, sentence in sentences.items() if act}
