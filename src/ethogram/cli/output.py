"""Printing. Users' text stays text: it is never read as markup or as terminal codes."""

import re
import sys
from typing import TextIO

import typer

from ethogram.core.result import Result

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def say(text: str, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    encoding = stream.encoding or "utf-8"
    safe = _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
    print(safe.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)


def complain(text: str) -> None:
    say(text, sys.stderr)


def show(result: Result) -> None:
    for note in result.notes:
        say(note)
    for problem in result.problems:
        complain(problem)
    if result.problems:
        raise typer.Exit(1)
