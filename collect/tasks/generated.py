"""Seeded tasks that need no download. Item N is the same problem in every language."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from random import Random
from typing import Any, NamedTuple

from opencc import OpenCC

from ethogram.collect.prompts import Language
from ethogram.core.files import read_data
from ethogram.core.records import AnswerKind, Item

Phrases = dict[str, Any]


@cache
def _phrases(language: str) -> Phrases:
    return read_data(f"tasks/{language}")


@cache
def _to_traditional() -> Any:
    return OpenCC("s2tw")


def in_script(text: str, language: Language) -> str:
    return str(_to_traditional().convert(text)) if language == "zh-Hant" else text


def _last_letters(random: Random, steps: int, say: Phrases) -> tuple[list[str], str]:
    words = random.sample(_phrases("en")["last_letters"]["words"], steps)
    return [say["question"].format(words=" ".join(words))], "".join(word[-1] for word in words)


def _coin_flip(random: Random, steps: int, say: Phrases) -> tuple[list[str], str]:
    moves = [
        (who, random.choice(["turns", "leaves"])) for who in random.sample(say["people"], steps)
    ]
    told = [say[move].format(person=who) for who, move in moves]
    flips = sum(move == "turns" for _, move in moves)
    return [say["start"], *told, say["question"]], "no" if flips % 2 else "yes"


def _arithmetic(random: Random, steps: int, say: Phrases) -> tuple[list[str], str]:
    about = {"person": random.choice(say["people"]), "things": random.choice(say["things"])}
    total, last = random.randint(10, 60), ""
    told = [say["start"].format(a=total, **about)]
    for _ in range(steps):
        some, groups, each = random.randint(3, 25), random.randint(2, 6), random.randint(2, 9)
        events = {
            "gain": (total + some, some),
            "lose": (total - some, some),
            "packs": (total + groups * each, groups),
            "share": (total - groups * each, groups),
            "double": (total * 2, 0),
            "halve": (0 if total % 2 else total // 2, 0),
        }
        last = random.choice(
            [name for name, (left, _) in events.items() if left > 1 and name != last]
        )
        total, a = events[last]
        told.append(random.choice(say[last]).format(a=a, b=each, **about))
    return [*told, say["question"].format(**about)], str(total)


class Generator(NamedTuple):
    make: Callable[[Random, int, Phrases], tuple[list[str], str]]
    kind: AnswerKind
    steps: tuple[int, int]


GENERATORS = {
    "arithmetic": Generator(_arithmetic, "number", (3, 5)),
    "last_letters": Generator(_last_letters, "text", (4, 4)),
    "coin_flip": Generator(_coin_flip, "boolean", (4, 4)),
}


def generate(
    name: str, language: Language, seed: int, least: int | None, most: int | None
) -> Iterator[Item]:
    make, kind, (usual_least, usual_most) = GENERATORS[name]
    least = least or min(usual_least, most or usual_least)
    most = most or max(usual_most, least)
    phrases = _phrases(language.removesuffix("-Hant"))
    for number in count(1):
        random = Random(f"{name} {seed} {number}")
        steps = random.randint(least, most)
        sentences, gold = make(random, steps, phrases[name] | {"people": phrases["people"]})
        question = in_script(phrases["space"].join(sentences), language)
        yield Item(
            id=f"{number:04}", question=question, gold=gold, kind=kind, tags={"steps": steps}
        )
