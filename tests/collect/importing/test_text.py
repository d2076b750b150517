import pytest

SPEECH = "各位好。\n\n### 總結\n理由：成本太高。\n\n---\n\n### 正方的回應\n## 結語\n謝謝。"
RECORD = f"""\
# 辯論報告：是否該加稅

## 🏆 最終結論

總評：接近。
小明：同意。
小華：同意。
小李：同意。
小王：同意。

### 正方
略勝。

## 📝 辯論過程記錄

### Chairman
現在開始第 1 輪辯論。

---

### 正方 - 風控官
{SPEECH}

---

### 反方 - Market_Trader
{{"tool": "search", "params": {{}}}}

---

### 反方 (Cross-Exam Q)
證據何在？

---

## ⏱️ 統計資訊
- **總耗時**: 0:09
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_a_markdown_record_with_headings_inside_speeches(read, encoding):
    debate = read("a.md", RECORD.replace("\n", "\r\n").encode(encoding)).only
    assert [(turn.speaker, turn.role, turn.kind) for turn in debate.turns] == [
        ("Chairman", "chair", "framework"),
        ("正方 - 風控官", "pro", "speech"),
        ("反方 - Market_Trader", "con", "tool"),
        ("反方", "con", "speech"),
    ]
    assert (debate.turns[1].text, debate.turns[3].text) == (SPEECH, "證據何在？")
    assert debate.item.question == "是否該加稅"
    assert debate.item.tags["最終結論"].endswith("### 正方\n略勝。")


def test_stages_and_rounds_are_no_part_of_a_name(read):
    record = (
        "# 辩论记录\n\n**辩题**: 钱是万恶之源\n\n### 正方（立论）:\n甲\n### Response:\n乙\n\n"
        "### 反方 (第2轮):\n丙\n\n### 裁判\n正方胜。"
    )
    debate = read("a.md", record).only
    assert debate.item.question == "钱是万恶之源"
    assert [(t.speaker, t.step, t.round, t.text) for t in debate.turns] == [
        ("正方", "立论", None, "甲\n### Response:\n乙"),
        ("反方", "", 2, "丙"),
        ("裁判", "", None, "正方胜。"),
    ]


LOGS = {
    "headings with names": (
        "# Cats\n## Round 1\n### Ann\nYes.\n### Conclusion\nCats.\n### Bo\nNo.\n"
        "## Round 2\n### Ann\nStill.\n### Bo\nFine.",
        [
            ("Ann", "Yes.\n### Conclusion\nCats."),
            *[("Bo", "No."), ("Ann", "Still."), ("Bo", "Fine.")],
        ],
    ),
    "names beside a judge": (
        "## Ann\nYes.\n## Bo\nNo.\n## Judge\nMore.\n## Ann\nYes!\n## Bo\nNo!\n## Judge\nAnn.",
        [
            *[("Ann", "Yes."), ("Bo", "No."), ("Judge", "More.")],
            *[("Ann", "Yes!"), ("Bo", "No!"), ("Judge", "Ann.")],
        ],
    ),
    "a stage after a dash": (
        "## Pro: Opening\nYes.\n### Key Points\nAll.\n## Con: Opening\nNo.",
        [("Pro", "Yes.\n### Key Points\nAll."), ("Con", "No.")],
    ),
    "bold names under headings": (
        "# Debate\n\n## Opening\n\n**Ann:** Yes.\n**Note:** truly.\n\n**Bo**: No.\n\n**Ann:** Oh.",
        [("Ann", "Yes.\n**Note:** truly."), ("Bo", "No."), ("Ann", "Oh.")],
    ),
    "bold lines": (
        "**正方一辩**\n甲。\n**结论**\n乙。\n\n**反方一辩**\n丙。",
        [("正方一辩", "甲。\n**结论**\n乙。"), ("反方一辩", "丙。")],
    ),
    "colons in a speech": (
        "Ann: Let me see.\nStep 1: add.\nApples: 3\nHere is why: it sums.\nAnswer: 5\n"
        "Bo: See https://example.org at 10:30.\nAnswer: 6\nCy: Six.\nAnn: Ratio is 1:2.",
        [
            ("Ann", "Let me see.\nStep 1: add.\nApples: 3\nHere is why: it sums.\nAnswer: 5"),
            ("Bo", "See https://example.org at 10:30.\nAnswer: 6"),
            *[("Cy", "Six."), ("Ann", "Ratio is 1:2.")],
        ],
    ),
    "headings in a speech": (
        "Ann: Plan.\n## Costs\nLow.\n## Gains\nHigh.\nBo: Fine.\nAnn: Good.",
        [("Ann", "Plan.\n## Costs\nLow.\n## Gains\nHigh."), ("Bo", "Fine."), ("Ann", "Good.")],
    ),
    "blank lines between turns": (
        "Ann: Two things.\nWeather: it is bad.\n\nBo: Go.\n\nAnn: Yes.\n\nCy: Me too.",
        [
            ("Ann", "Two things.\nWeather: it is bad."),
            ("Bo", "Go."),
            ("Ann", "Yes."),
            ("Cy", "Me too."),
        ],
    ),
    "a judge's headings": (
        "正方：甲。\n反方：乙。\n裁判：如下。\n### 正方\n好。\n### 反方\n差。",
        [("正方", "甲。"), ("反方", "乙。"), ("裁判", "如下。\n### 正方\n好。\n### 反方\n差。")],
    ),
    "one round": ("# A debate\n## Ann\nYes.\n## Bo\nNo.", [("Ann", "Yes."), ("Bo", "No.")]),
    "code": (
        "Ann: Run\n```\nBo: int = 1\n```\nBo: Done.",
        [("Ann", "Run\n```\nBo: int = 1\n```"), ("Bo", "Done.")],
    ),
    "simplified": (
        "决策者：请计算。\n注意：别漏项。\n工作者：我的理由如下：\n第一步：相加。\n答案：5\n小明：同意。",
        [
            ("决策者", "请计算。\n注意：别漏项。"),
            ("工作者", "我的理由如下：\n第一步：相加。\n答案：5"),
            ("小明", "同意。"),
        ],
    ),
    "traditional": (
        "【正方】應該。\n【證據】很多。\n【反方】不該。\n結論：反對。",
        [("正方", "應該。\n【證據】很多。"), ("反方", "不該。\n結論：反對。")],
    ),
    "times and numbered agents": (
        "[10:01] Agent 1: 4\n[10:02] Agent 2 (round 1): 5",
        [("Agent 1", "4"), ("Agent 2", "5")],
    ),
    "bare figures": (
        "Ann: 4\nBo: 5\nAnn: 5\nBo: 5",
        [("Ann", "4"), ("Bo", "5"), ("Ann", "5"), ("Bo", "5")],
    ),
}


@pytest.mark.parametrize("name", LOGS)
def test_what_opens_a_turn(read, name):
    log, turns = LOGS[name]
    assert read("a.txt", log).said == turns


def test_facts_above_a_plain_log(read):
    log = "Question: 2+2?\nGold: 4\n\nAnn: The answer is 4.\nBo: Agreed."
    transcript = read("a.txt", log.encode("utf-16")).only
    assert (transcript.item.question, transcript.correct, len(transcript.turns)) == (
        "2+2?",
        True,
        2,
    )


@pytest.mark.parametrize(
    ("title", "judge"),
    [("## Judge", "Judge"), ("## Judge's decision", "Judge"), ("### Verdict", "Judge"),
     ("## Final verdict", "Judge"), ("## 裁判總結", "裁判")],
)  # fmt: skip
def test_a_judge_may_close_under_another_kind_of_heading(read, title, judge):
    record = f"## Round 1\n### Pro\nYes.\n### Con\nNo.\n## Judge me\nSo.\n{title}\nCon wins."
    debate = read("a.md", record)
    assert debate.said == [("Pro", "Yes."), ("Con", "No.\n## Judge me\nSo."), (judge, "Con wins.")]
    assert debate.only.debate.winner == "con"


@pytest.mark.parametrize("ending", ["\n", "\r", "\r\r\n"])
def test_the_title_of_a_round_is_nobodys_speech(read, ending):
    log = "Round 1\nAnn (pro): Yes.\n\nSurely.\nBo (con): No.\n\n=== Round 2 ===\nAnn (pro): Yes."
    turns = read("a.txt", log.replace("\n", ending)).only.turns
    assert [(turn.speaker, turn.role, turn.text) for turn in turns] == [
        ("Ann", "pro", "Yes.\n\nSurely."),
        ("Bo", "con", "No."),
        ("Ann", "pro", "Yes."),
    ]


@pytest.mark.parametrize(
    ("log", "speakers"),
    [
        ("Ann: The plan:\nBudget: tight\nDeadline: soon\nBo: Fine.\nAnn: Go.\nBo: Yes.",
         "Ann Bo Ann Bo"),
        ("甲：我先说。\n乙：我的看法：\n优势：快\n劣势：贵\n甲：同意。\n乙：好。", "甲 乙 甲 乙"),
        ("Ann: Five.\nBo: To recap.\nAnn said: five.\nCy: No.\nAnn: Oh.", "Ann Bo Cy Ann"),
        ("gpt-4o: Hi.\nqwen2.5:7b: Hey.\ngpt-4o: Bye.", "gpt-4o qwen2.5:7b gpt-4o"),
        ("# Log\n- **Ann**: Hi.\n- **Bo**: Hey.\n- **Ann**: Bye.", "Ann Bo Ann"),
        ("1. Ann: Hi.\n2. Bo: Hey.\n3. Ann: Bye.", "Ann Bo Ann"),
    ],
)  # fmt: skip
def test_who_speaks_in_a_plain_log(read, log, speakers):
    assert [speaker for speaker, _ in read("a.txt", log).said] == speakers.split()
