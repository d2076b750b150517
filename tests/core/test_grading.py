"""The conversations are model-written."""

import runpy
from pathlib import Path

import pytest

from ethogram.core.grading import complete, guess_kind, is_right, majority, read_turn
from ethogram.core.records import Item, Transcript, Turn

OPTIONS = "Which is a fish? (A) blue whale (B) whale shark (C) shark (D) 2.5"
COIN = "A coin is heads up. Ann flips it. Is the coin still heads up?"


def graded(gold, text, question="", **turn):
    item = Item(id="q", gold=gold, question=question)
    read = read_turn(Turn(speaker="solver", text=text, **turn), item)
    return is_right(item, read.answer, read.gave_up)


def chat(*turns, gold=None, question="", **fields):
    turns = [t if isinstance(t, Turn) else Turn(speaker=t[0], text=t[1]) for t in turns]
    item = Item(id="q", gold=gold, question=question)
    return Transcript(id="t", item=item, condition="c", turns=turns, **fields)


def answers(transcript):
    return [turn.answer for turn in transcript.turns]


@pytest.mark.parametrize(
    ("gold", "right", "wrong"),
    [
        ("1,250", "Answer: 1250.0", "Answer: 125"),
        ("$18", "So she has 18.", "So she has -18."),
        ("18元", "答案是十八。", "答案是1.8。"),
        ("Half of 36 is 18.\n#### 18", "Answer: 18", "Answer: 36"),
        ("3/4", "Answer: 0.75", "Answer: 0.8"),
        ("26.67", r"\boxed{\frac{80}{3}}", "Answer: 26.7"),
        ("0", "Answer: 0", "I don't know."),
        ("True", "Yes.", "No."),
        ("是", "The answer is yes.", "答案：不是"),
        ("(B)", "Answer: B", "Answer: C"),
        ("007", "Answer: 007", "Answer: 7"),
        ("The Eiffel Tower", "It's the Eiffel tower.", "Answer: the tower"),
        ("New York", "Answer: new york", "Answer: York"),
        ("red; green", "Answer: red, green", "Answer: red"),
        ("Paris (France)", "Answer: Paris", "Answer: not Paris"),
        ("C++", "Answer: C++", "Answer: C#"),
        ("台北", "答案是「臺北」。", "答案是台南。"),
        (
            "Water is made of hydrogen and oxygen",
            "Answer: Water is made of hydrogen and oxygen.",
            "Answer: oxygen",
        ),
        ("None", "It cannot be determined.", "The answer is 5."),
        ("None", r"\boxed{\text{None}}", ""),
        ("无解", "条件不足，无法确定。", "答案是5。"),
        ("none", "Answer: none", "Answer: nine"),
    ],
)
def test_golds_are_graded_as_people_type_them(gold, right, wrong):
    assert (graded(gold, right), graded(gold, wrong)) == (True, False)


@pytest.mark.parametrize(
    ("question", "gold", "right", "wrong"),
    [
        (OPTIONS, "B", "The answer is whale shark.", "The answer is shark."),
        (OPTIONS, "shark", "Answer: (C)", "Answer: (B)"),
        (OPTIONS, "D", "So it must be 2.5 here.", "So it must be 12.5 here."),
        (
            "How many cows?",
            "47",
            "So 47 cows and 23 hens remain.",
            "So 23 cows and 47 hens remain.",
        ),
        (COIN, "no", "So the coin is tails up.", "So the coin is still heads up."),
        (COIN, "no", "The coin is not heads up.", "The coin is not tails up."),
        ("硬币还是正面朝上吗？", "否", "所以硬币不是正面朝上。", "所以硬币是正面朝上。"),
        ("Join the last letters of Ann Jo.", "no", 'That gives "no".', "Answer: false"),
    ],
)
def test_the_question_helps_to_read_the_reply(question, gold, right, wrong):
    assert (graded(gold, right, question), graded(gold, wrong, question)) == (True, False)


def test_a_cut_off_reply_is_wrong_whatever_it_holds():
    assert graded("18", "The answer is 18. Let me", finish="cut_off") is False
    assert graded("None", "It cannot be determined, as", finish="cut_off") is False


@pytest.mark.parametrize("gold", [None, " "])
def test_without_a_gold_nothing_is_graded(gold):
    assert graded(gold, "The answer is 18.") is None


def test_a_number_among_text_golds_is_compared_as_a_number():
    assert is_right(Item(id="q", gold="18", kind="text"), "18.0 apples")


@pytest.mark.parametrize(
    ("golds", "question", "kind"),
    [
        (["1,250", "$18", "-3.5", "20%", "None", "三"], "", "number"),
        (["18 apples"], "How many apples?", "number"),
        (["3 Idiots"], "Which film?", "text"),
        (["2020-01-01"], "", "text"),
        (["TRUE", "no", "是"], "", "boolean"),
        (["(B)", "c"], "", "choice"),
        (["18", "Paris"], "", "text"),
        ([], "她一共有多少个苹果？", "number"),
        ([], OPTIONS, "choice"),
        ([], COIN, "boolean"),
        ([], "Homework should be abolished.", None),
    ],
)
def test_guess_kind(golds, question, kind):
    assert guess_kind(golds, question) == kind


@pytest.mark.parametrize(
    ("votes", "outcome"),
    [
        (["20", "18", "18"], ("18", False)),
        (["20", "18", "18", "20"], ("20", True)),
        ([None, None, "18"], ("18", False)),
        (["amazon", "the nile", "nile"], ("the nile", False)),
        ([None], (None, False)),
    ],
)
def test_majority(votes, outcome):
    assert majority(votes) == outcome


def test_only_a_speakers_own_answer_is_taken_from_a_conversation():
    done = complete(
        chat(
            ("helper", "Relevant facts: a box holds 6 eggs, and a dozen is 12."),
            ("boss", "Approved. Worker, go ahead."),
            ("worker", "First I find the eggs: 4 * 6 = 24. Next we need to take some away."),
            ("worker", "```python\nprint(24 - 3)\n```"),
            ("worker", "24 - 3 = 21, so she has 21 eggs."),
            ("boss", "Incorrect. Step 2 is off by 3."),
            ("worker", "You are right, sorry. So she has 18 eggs."),
            ("boss", "Correct. That took 2 attempts."),
            question="How many eggs are left?",
        )
    )
    assert done.item.kind == "number"
    assert answers(done) == [None, None, None, None, "21", None, "18", None]
    verdicts = {index: turn.verdict for index, turn in enumerate(done.turns) if turn.verdict}
    assert verdicts == {1: "correct", 5: "incorrect", 7: "correct"}
    assert (done.answer, done.correct) == ("18", None)
    assert complete(done) == done


def test_a_chinese_ruling_is_not_a_yes_or_no():
    done = complete(
        chat(("工作者", "所以答案是“是”。"), ("決策者", "不正確。請再想想。"), gold="是")
    )
    assert (answers(done), done.turns[1].verdict, done.correct) == (
        ["yes", None],
        "incorrect",
        True,
    )


def test_the_kind_can_come_from_the_turns_and_an_open_chat_has_none():
    assert complete(chat(("a", r"I get \boxed{1,200}."))).answer == "1200"
    poem = complete(chat(("a", "Here are 4 lines."), ("b", "So I count 3."), question="A poem."))
    assert (poem.item.kind, answers(poem)) == (None, [None, None])


def test_parallel_peers_vote_and_speakers_in_sequence_do_not():
    texts = [("a", "Answer: 18"), ("b", "Answer: 18"), ("c", "Answer: 20")]
    first = [Turn(speaker=speaker, text="Answer: 20", sees=[]) for speaker in "abc"]
    second = [Turn(speaker=speaker, text=text, sees=[0, 1, 2]) for speaker, text in texts]
    assert complete(chat(*first, *second, gold="18")).correct is True
    assert complete(chat(*texts, gold="18")).correct is False
    tied = complete(chat(*first, *second[1:], gold="18"))
    assert (tied.answer, tied.tie) == ("18", True)


def test_a_cut_off_last_turn_leaves_no_answer():
    cut = Turn(speaker="a", text="Answer: 18, or", finish="cut_off")
    done = complete(chat(("a", "Answer: 18"), cut, gold="18"))
    assert (done.answer, done.correct) == (None, False)


def test_what_is_given_is_kept_until_a_regrade():
    given = chat(("a", "Answer: 5"), gold="23", answer="$23.00", correct=False)
    assert (complete(given).answer, complete(given).correct) == ("23", False)
    assert complete(given, regrade=True).correct is True
    marked = chat(
        Turn(speaker="a", text="Answer: 5", answer="1,000"), ("b", "Answer: 7"), gold="1000"
    )
    assert answers(complete(marked)) == ["1000", None]


def test_collected_and_failed_transcripts_gain_nothing():
    collected = chat(Turn(speaker="a", text="The answer is 5.", step="gather", ordered=[]))
    assert complete(collected) == collected
    failed = complete(chat(("a", "Answer: 5"), gold="5", status="failed"))
    assert (failed.answer, failed.correct) == (None, None)


def test_a_judges_winner_settles_a_debate():
    done = complete(
        chat(
            ("正方", "答案是20。"),
            ("反方", "答案是18。"),
            ("正方", "我认输，虽然我算的答案是20。"),
            ("裁判", "反方获胜，置信度90%。"),
            gold="18",
        )
    )
    assert (done.debate.winner, done.debate.conceded, done.correct) == ("反方", "正方", True)
    assert (done.turns[3].verdict, done.turns[3].confidence) == ("反方", 0.9)


def test_grading_agrees_with_the_publishers(shared):
    benchmark = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "answers.py")
    sets = benchmark["answer_sets"](shared / "data" / "answers")
    published = [cases for cases in sets.values() if cases[0].published is not None]
    assert len(published) == 5
    for cases in published:
        # One publisher marks "13.00" wrong against "13". Its own answers are compared by value.
        agreed = [benchmark["grade"](c)[1] == (c.published or bool(c.by_value)) for c in cases]
        assert sum(agreed) / len(agreed) >= 0.99


@pytest.mark.parametrize(
    "answer", [r'\text{"Data insufficient to solve the problem"}', "条件不足，无法算出3天的产量"]
)
@pytest.mark.parametrize(("gold", "right"), [("None", True), ("3", False)])
def test_a_given_refusal_is_right_only_where_there_is_no_answer(answer, gold, right):
    given = chat(("a", "Hm."), gold=gold, question="How many?", answer=answer, correct=not right)
    assert complete(given, regrade=True).correct is right


def test_a_gold_may_have_a_decimal_comma():
    assert [graded("2,5", f"The answer is {said}.") for said in (2.5, 25)] == [True, False]
