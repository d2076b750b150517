"""How often ethogram grades published model answers as their publishers did.

    python benchmarks/answers.py ../shared/data/answers [--show]

`--show` prints the end of every reply on which the two differ, to be read.
"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ethogram.core.grading import is_right, read_turn
from ethogram.core.records import Item, Turn

ROLE_PLAY = re.compile(
    r"^\d+st data\n(?P<text>.*?)\nTherefore, the [^\n]*?answer[^\n]*? is.*?"
    r"^pred_before : (?P<final>.*?)\npred_after.*?^pred : (?P<pred>[^\n]*)\nGT : (?P<gold>[^\n]*)",
    re.DOTALL | re.MULTILINE,
)
KINDS = {"GSM8K": "number", "coin": "boolean", "last_letters": "text", "strategyqa": "boolean"}


class Case(NamedTuple):
    text: str
    gold: str
    kind: str
    published: bool | None
    by_value: bool | None = None
    """The publisher's own extracted answer against the gold, with 13.00 equal to 13."""


def json_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def gsm8k(path: Path) -> Iterator[Case]:
    for row in json_lines(path):
        gold = row["ground_truth"].rpartition("A: ")[2]
        for model in row.values():
            if isinstance(model, dict):
                yield Case(model["solution"], gold, "number", model["is_correct"])


def role_play(path: Path) -> Iterator[Case]:
    """The publisher asked a second time for the bare answer, and graded that."""
    for row in ROLE_PLAY.finditer(path.read_text("utf-8")):
        text = f"{row['text']}\nTherefore, the answer is {row['final']}"
        yield Case(
            text,
            row["gold"],
            KINDS[path.stem],
            row["pred"] == row["gold"],
            same(row["pred"], row["gold"]),
        )


def same(first: str, second: str) -> bool:
    try:
        return float(first.replace(",", "")) == float(second.replace(",", ""))
    except ValueError:
        return first == second


def mgsm(path: Path) -> Iterator[Case]:
    for row in json_lines(path):
        yield Case(row["message"][-1]["content"], row["origin"]["answer"], "number", None)


def answer_sets(folder: Path) -> dict[str, list[Case]]:
    readers = {
        "gsm8k_openai/*.jsonl": gsm8k,
        "role_play/*.txt": role_play,
        "mgsm_clp/*.jsonl": mgsm,
    }
    return {
        f"{path.parent.name}/{path.stem}": list(read(path))
        for pattern, read in readers.items()
        for path in sorted(folder.glob(pattern))
    }


def grade(case: Case) -> tuple[str | None, bool | None]:
    item = Item(id="", gold=case.gold, kind=case.kind)
    turn = read_turn(Turn(speaker="", text=case.text), item)
    return turn.answer, is_right(item, turn.answer, turn.gave_up)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    sets = answer_sets(arguments.folder)
    if not sets:
        parser.error(f"{arguments.folder} holds none of gsm8k_openai, role_play and mgsm_clp")
    for name, cases in sets.items():
        graded = [(case, *grade(case)) for case in cases]
        # Without a publisher's grade, the replies to read are those that we call wrong.
        odd = [row for row in graded if row[2] != (row[0].published in (True, None))]
        measure = "right" if cases[0].published is None else "agree"
        count = len(cases) - len(odd)
        print(f"{name}: {count} of {len(cases)} {measure} ({count / len(cases):.2%})")
        if any(case.by_value not in (None, case.published) for case in cases):
            count = sum(right == case.by_value for case, _, right in graded)
            print(f"{name}, compared by value: {count} agree ({count / len(cases):.2%})")
        for case, answer, _ in odd if arguments.show else []:
            print(f"  read {answer!r}, gold {case.gold!r}: {case.text[-160:]!r}")


if __name__ == "__main__":
    main()
