import pytest

import ethogram
from ethogram.core.tables import write_table


def talks(done):
    return {t.id: [(turn.speaker, turn.text) for turn in t.turns] for t in done.transcripts}


@pytest.mark.parametrize("ending", [".csv", ".tsv", ".xlsx", ".parquet"])
def test_interleaved_rows_under_chinese_headers(tmp_path, load, ending):
    rows = [["007", 2, "乙", "NA"], ["8", 1, "甲", "None"], ["007", 1, "甲", "一，\n二"]]
    write_table(path := tmp_path / f"a{ending}", ["對話", "序号", "说话人", "内容"], rows)
    assert talks(load(path)) == {"007": [("甲", "一，\n二"), ("乙", "NA")], "8": [("甲", "None")]}


def test_facts_on_a_conversations_first_row_only(read):
    table = "Conversation,Question,Gold,Role,Text\nc,2+2?,4,A,The answer is 4\n,,,B,Yes\nd,,,A,Hi\n"
    first, second = read("a.csv", table).transcripts
    assert (len(first.turns), first.item.question, first.correct) == (2, "2+2?", True)
    assert (second.item.question, second.item.gold) == ("", None)


@pytest.mark.parametrize(
    "table",
    [
        "conversation,turn,speaker,text\nc,0,A,a\nc,1,B,b\nc,0,A,x\nc,1,B,y\n",
        "conversation,condition,speaker,text\nc,p,A,a\nc,q,A,x\nc,p,B,b\nc,q,B,y\n",
    ],
)
def test_two_conversations_with_one_name_are_not_merged(read, table):
    expected = {"c": [("A", "a"), ("B", "b")], "c~2": [("A", "x"), ("B", "y")]}
    assert talks(read("a.csv", table)) == expected


def test_other_headers_can_be_named(save, load):
    path = save("a.csv", "talk,who is it,words,text\nc,A,Hi,no\n")
    with pytest.raises(ethogram.InputError, match="--column speaker=HEADER"):
        load(path)
    columns = {"conversation": "talk", "speaker": "Who is it", "text": "words"}
    assert talks(load(path, columns=columns)) == {"c": [("A", "Hi")]}
    with pytest.raises(ethogram.InputError, match='Did you mean "speaker"'):
        load(path, columns={"speker": "x"})


def test_an_answer_column_that_may_be_the_gold_is_not_guessed_at(save, load):
    path = save("a.csv", "speaker,text,answer\nA,The answer is 5.,4\n")
    done = load(path)
    assert (done.only.turns[0].answer, done.only.item.gold) == ("5", None)
    assert "not read: answer" in repr(done.result)
    assert load(path, columns={"gold": "answer"}).only.correct is False


@pytest.mark.parametrize("last", ['c,B,"torn', "c,B", "c,B,a,b\n", "c,,x\n"])
def test_a_bad_row_costs_only_itself(read, last):
    done = read("a.csv", f"conversation,speaker,text\nc,A,Hi\n{last}")
    assert talks(done) == {"c": [("A", "Hi")]}
    [problem] = done.result.problems
    assert "a.csv, row 3" in problem
