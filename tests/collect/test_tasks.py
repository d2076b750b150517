import json
import re
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from openpyxl import Workbook

from ethogram import EthogramError, InputError
from ethogram.collect.tasks import Task
from ethogram.core.grading import is_right


def items(folder=None, language="en", seed=1, **keys):
    return list(Task(**keys).items(folder, language, seed))


@pytest.mark.parametrize("name", ["arithmetic", "last_letters", "coin_flip"])
def test_generated_items_depend_only_on_seed_and_number(name):
    english = items(name=name, limit=30)
    assert english[:10] == items(name=name, limit=10) != items(name=name, limit=10, seed=2)
    for language in ["zh", "zh-Hant"]:
        chinese = items(name=name, limit=30, language=language)
        assert [item.gold for item in chinese] == [item.gold for item in english]
        assert all(re.search("[一-鿿]", item.question) for item in chinese)
    assert not re.search("[这币现个]", "".join(item.question for item in chinese))


def test_generated_golds_follow_from_the_wording():
    for item in items(name="last_letters", min_steps=2, max_steps=6):
        assert item.gold == "".join(word[-1] for word in item.question.split('"')[1].split())
    for item in items(name="coin_flip"):
        assert item.gold == ["yes", "no"][item.question.count("turns it over") % 2]
    for item in items(name="arithmetic", limit=300):
        start, *events, _ = item.question.split(". ")
        total = int(re.search(r"\d+", start)[0])
        for event in events:
            first, second = [*map(int, re.findall(r"\d+", event)), 1, 1][:2]
            if re.search("double|as many", event):
                total *= 2
            elif "half" in event:
                total /= 2
            else:
                total += (
                    first * second * (-1 if re.search("loses|sells|friends|mails", event) else 1)
                )
        assert float(item.gold) == total > 0
        assert 3 <= len(events) == item.tags["steps"] <= 5


CLEAN = [("一共有多少个苹果，请计算？", "007"), ("What is\n1; 2?", "1,250")]
FILES = {
    "plain.csv": 'question,answer\n一共有多少个苹果，请计算？,007\n"What is\n1; 2?","1,250"\n',
    "title.csv": "我的题目;\r\n\r\n问题;答案\r\n"
    '一共有多少个苹果，请计算？;007\r\n;\r\n"What is\r\n1; 2?";1,250',
    "tabs.tsv": 'Answer\tQUESTION \n007\t一共有多少个苹果，请计算？\n1,250\t"What is\n1; 2?"\n',
    "lines.jsonl": "\n\n".join(json.dumps({"Question": q, "gold": a}) for q, a in CLEAN),
    "nested.json": json.dumps({"data": [{"问题": q, "答案": a} for q, a in CLEAN]}, indent=1),
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_own_questions_as_people_save_them(tmp_path, name, encoding):
    (tmp_path / name).write_bytes(FILES[name].encode(encoding))
    found = items(tmp_path, path=name)
    assert [(item.question, item.gold) for item in found] == CLEAN
    assert [item.kind for item in found] == ["text", "number"]


def test_a_workbook_with_options_and_mixed_kinds(tmp_path):
    book = Workbook()
    rows = [
        ["题目", "A", "B", "答案"],
        ["Pick", "x", "y", "B"],
        ["Sum", None, None, 18],
        ["Is it?", None, None, True],
    ]
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "q.xlsx")
    found = items(tmp_path, path="q.xlsx")
    assert found[0].question == "Pick\n(A) x\n(B) y"
    assert [item.kind for item in found] == ["choice", "number", "boolean"]


def test_questions_need_no_answers(tmp_path):
    (tmp_path / "q.json").write_text('["Tax robots?", "Tax robots?"]')
    first, second = items(tmp_path, path="q.json")
    assert (first.gold, first.kind) == (None, None) and first.id != second.id


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("q.csv", "text,answer\na,1", 'no column headed "question"'),
        ("q.csv", "question,answer\na,1\n,2", 'row 3 has no "question"'),
        ("q.csv", "id,question\n1,a\n1,b", "row 3: the id"),
        ("q.csv", "question,answer\n", "gives no question"),
        ("q.jsonl", '{"question": "a"}\n{"question": "b"}\n{"quest', "line 3"),
        ("q.json", '[{"question": "a", "answer": [1, 2]}]', "entry 1"),
        pytest.param("q.json", "[" * 100_000, "nested", id="deep"),
    ],
)
def test_a_bad_file_names_the_place(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        items(tmp_path, path=name)


@pytest.fixture
def mirror(monkeypatch, tmp_path):
    """Starts a loopback mirror of a folder, with an empty cache."""
    monkeypatch.setattr(
        "ethogram.collect.tasks.published.user_cache_path", lambda _: tmp_path / "cache"
    )
    monkeypatch.setenv("ETHOGRAM_TASK_MIRROR", "http://127.0.0.1:1")
    servers = []

    def start(folder):
        server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("ETHOGRAM_TASK_MIRROR", f"http://127.0.0.1:{server.server_port}")
        servers.append(server)

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.mark.parametrize(
    ("name", "language", "size", "kind"),
    [
        ("gsm8k", "en", 1319, "number"),
        ("mgsm", "en", 250, "number"),
        ("mgsm", "zh-Hant", 250, "number"),
        ("strategyqa", "en", 229, "boolean"),
    ],
)
def test_a_download_is_cached(shared, mirror, monkeypatch, name, language, size, kind):
    mirror(shared / "data/tasks")
    found = items(name=name, language=language)
    assert len(found) == size and {item.kind for item in found} == {kind}
    assert all(re.fullmatch(r"-?\d+|yes|no", item.gold) for item in found)
    monkeypatch.setenv("ETHOGRAM_TASK_MIRROR", "http://127.0.0.1:1")
    assert items(name=name, language=language) == found
    assert items(shared / "data/tasks", language, name=name, path=name) == found


def test_gsm8k_is_filtered_by_steps_and_bigbench_is_read(shared):
    found = items(shared / "data/tasks", name="gsm8k", path="gsm8k", min_steps=4, limit=160)
    assert len(found) == 160 and min(item.tags["steps"] for item in found) == 4
    big = items(shared / "data/tasks", name="strategyqa", path="strategyqa_bigbench/task.json")
    assert len(big) == 2290 and {item.gold for item in big} == {"Yes", "No"}


def test_offline_says_what_to_fetch_and_a_wrong_checksum_is_refused(mirror, tmp_path):
    with pytest.raises(
        EthogramError, match=r"Fetch https://\S+/test.jsonl and save it as \S+cache"
    ):
        items(name="gsm8k")
    (tmp_path / "gsm8k").mkdir()
    (tmp_path / "gsm8k/test.jsonl").write_text("{}")
    mirror(tmp_path)
    with pytest.raises(EthogramError, match="checksum"):
        items(name="gsm8k")
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize(
    ("entry", "question", "gold"),
    [
        ({"question": "Q", "options": {"b": "y", "a": "x"}, "answer": "B"}, "Q\n(A) x\n(B) y", "B"),
        ({"question": "Q", "choices": ["A) x", "B) y"], "answer": "y"}, "Q\n(A) x\n(B) y", "y"),
        ({"question": "Q", "A选项": "x", "option2": "y", "answer": "A"}, "Q\n(A) x\n(B) y", "A"),
        ({"gold": 4, "label": "easy", "prompt": "P", "question": "Q"}, "Q", "4"),
        ({"question": "What is 2 - 9?", "answer": "−7"}, "What is 2 - 9?", "−7"),
        ({"question": "Q", "answer": "#DIV/0!"}, "Q", None),
        ({"question": "Q", "answer": float("nan")}, "Q", None),
    ],
)
def test_options_and_answers_in_other_layouts(tmp_path, entry, question, gold):
    (tmp_path / "q.json").write_bytes(json.dumps([entry], ensure_ascii=False).encode())
    [item] = items(tmp_path, path="q.json")
    assert (item.question, item.gold) == (question, gold)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"options": [{"text": "x", "correct": True}, {"text": "y"}]}, "options cannot be read"),
        ({"choices": ["x", "y"], "answer": 1}, "from 0 or 1"),
        ({"answer": "1,5"}, "decimal"),
    ],
)
def test_what_could_leak_or_misgrade_is_refused(tmp_path, entry, message):
    (tmp_path / "q.json").write_text(json.dumps([{"question": "Q", **entry}]))
    with pytest.raises(InputError, match=message):
        items(tmp_path, path="q.json")


def test_a_textbooks_headers_and_answers_read_as_clean_ones(tmp_path):
    golds = ["3×6=18（元）", "(2+1)×6=3×6=18元", "18（元）", "3×5=15（元），15+3=18（元）"]
    rows = "".join(f"第{n}种笔一共多少元？,{gold}\n" for n, gold in enumerate(golds))
    (tmp_path / "q.csv").write_text(f"第一套\n题目,答案（含单位）\n{rows}", encoding="utf-8")
    found = items(tmp_path, path="q.csv")
    assert [(item.kind, is_right(item, "18")) for item in found] == [("number", True)] * 4


@pytest.mark.parametrize(("gold", "answer"), [("5 (million)", "5 million"), ("5（万）", "5万")])
def test_a_scale_in_brackets_is_no_unit(tmp_path, gold, answer):
    (tmp_path / "q.csv").write_text(f"question,answer\nHow many?,{gold}\n", encoding="utf-8")
    assert is_right(*items(tmp_path, path="q.csv"), answer)
