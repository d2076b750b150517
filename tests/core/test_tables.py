import csv

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ethogram import InputError
from ethogram.core.tables import read_table, workbook, write_table

HEADERS = {"question": ["問題"], "answer": ["答案"]}
ROWS = [
    {"question": "小明有幾個蘋果, 請說明理由?", "answer": "007"},
    {"question": "None", "answer": "NA"},
]
CLEAN = 'question,answer\n"小明有幾個蘋果, 請說明理由?",007\nNone,NA\n'


def cells(path):
    return [row.cells for row in read_table(path, HEADERS, ["question"])]


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(code) for code in ("utf-8", "utf-8-sig", "utf-16", "gb18030", "big5")),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        f"Question\n\nAutumn term,\n{CLEAN},\n\n".encode(),
        CLEAN.replace("question,answer", " QUESTION ,答案").encode(),
        "sep=;\n問題;Answer;\n小明有幾個蘋果, 請說明理由?;007;\n;;\nNone;NA;".encode(),
        "question\tanswer\n小明有幾個蘋果, 請說明理由?\t007\nNone\tNA\n".encode(),
    ],
    ids=range(11),
)
def test_a_table_as_people_save_it(tmp_path, content):
    (path := tmp_path / "q.csv").write_bytes(content)
    assert cells(path) == ROWS


def test_tab_separated_text_may_open_with_a_quotation(tmp_path):
    (path := tmp_path / "q.tsv").write_text('question\tanswer\n"Hi" is how long?\t2\n')
    assert cells(path) == [{"question": '"Hi" is how long?', "answer": "2"}]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("ask,answer\na,b\n", 'no column headed "question".*holds "ask", "answer"'),
        ("question,Question\na,b\n", "two columns are headed"),
        ("question,answer\na,b\n1,000 apples?,3\n", "row 3 has more cells"),
        ('question,answer\n"a,b\nc,d\n', "row 2: a quotation mark is not closed"),
    ],
)
def test_what_is_ambiguous_is_named(tmp_path, content, message):
    (path := tmp_path / "q.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        cells(path)


def test_a_workbook_is_read_as_it_is_shown(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("data")
    for row in (["Title"], [], [None, "Question", "Answer"], [None, 18.0, 7]):
        sheet.append(row)
    sheet["C4"].number_format = "000"
    book.save(path := tmp_path / "q.xlsx")
    [row] = read_table(path, HEADERS, ["question"])
    assert row == (f'{path}, sheet "data", row 4', {"question": "18", "answer": "007"})


@given(st.lists(st.text("=+-@'\"\t\r\n ,;1中"), max_size=5))
def test_csv_runs_no_formula_and_reads_back_the_same(tmp_path_factory, texts):
    path = tmp_path_factory.mktemp("csv") / "t.csv"
    write_table(path, ["transcript", "turn", "text"], [["t", 0, text] for text in texts])
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        written = [row["text"] for row in csv.DictReader(file)]
    assert not any(t.startswith(tuple("=+-@\t\r")) and not t[1:].isdigit() for t in written)
    assert [row.cells["text"] for row in read_table(path, {}, ["text"])] == texts


def test_a_workbook_keeps_text_as_text_and_says_what_it_altered(tmp_path):
    texts = ["=1+1", "#N/A", "a\x1bb\x00", "😀" * 20_000]
    notes = write_table(path := tmp_path / "t.xlsx", ["text"], [[text] for text in texts])
    written = [row[0] for row in openpyxl.load_workbook(path).active.iter_rows(min_row=2)]
    assert {cell.data_type for cell in written} == {"s"}
    assert [cell.value for cell in written[:3]] == ["=1+1", "#N/A", "a␛b␀"]
    assert len(written[3].value.encode("utf-16-le")) <= 2 * 32_767
    assert written[3].value.endswith("[cut to fit the cell]")
    assert "1 cell held control characters" in notes[0] and "1 cell had to be cut" in notes[1]


def test_rows_past_a_sheets_limit_go_on_in_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_ROWS", 3)
    notes = write_table(path := tmp_path / "t.xlsx", ["question"], [[n] for n in range(5)])
    assert [row["question"] for row in cells(path)] == list("01234")
    assert notes == ["In t.xlsx, the rows fill 3 sheets."]


@pytest.mark.parametrize("ending", [".csv", ".xlsx", ".parquet"])
def test_a_failed_write_leaves_the_old_file(tmp_path, ending):
    def rows():
        yield ["new"]
        raise InputError("stopped")

    write_table(path := tmp_path / f"t{ending}", ["question"], [["old"]])
    with pytest.raises(InputError):
        write_table(path, ["question"], rows())
    assert cells(path) == [{"question": "old"}]
    assert list(tmp_path.iterdir()) == [path]
