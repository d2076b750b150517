"""What the tests share."""

import contextlib
import io
import json
import sys
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from ethogram.cli import main

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def cli(*arguments):
    """Runs the command line in this process, which saves loading the libraries again."""
    out, err = io.StringIO(), io.StringIO()
    with (
        patch.object(sys, "argv", ["ethogram", *map(str, arguments)]),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as stop:
            return Ran(stop.code or 0, out.getvalue(), err.getvalue())
    raise AssertionError("the command line did not exit")


def write_jsonl(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def read_jsonl(path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
