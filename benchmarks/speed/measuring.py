"""What all rows share. This process stays small, since a child inherits its peak memory."""

import os
import platform
import subprocess
import sys
import time
import venv
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

HERE = Path(__file__).parent
ETHOGRAM = [sys.executable, "-m", "ethogram"]
# An install by pip has its bytecode, so no command is to be timed while it compiles libraries.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


class Row(NamedTuple):
    work: str
    ours: str
    beside: str = ""
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        met = {True: "yes", False: "no", None: ""}[self.met]
        return f"| {' | '.join([*self[:-1], met])} |"


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s ({self.cpu:.1f} s of CPU), {self.megabytes:,.0f} MB"


def run(*command: object, allowed: Sequence[int] = (0,)) -> Cost:
    with TemporaryFile("w+") as output, TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen([*map(str, command)], stdout=output, stderr=errors)
        _, status, used = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode not in allowed:
            sys.exit(f"{' '.join(process.args)} failed:\n{output.read()}{errors.read()}")
        return Cost(seconds, used.ru_utime + used.ru_stime, used.ru_maxrss / 977, output.read())


def ethogram(*arguments: object) -> Cost:
    return run(*ETHOGRAM, *arguments)


@dataclass
class Bench:
    data: Path
    scratch: Path
    peers: Path
    calls: int
    turns: list[int]
    kills: int

    @cached_property
    def peers_python(self) -> Path:
        python = self.peers / "bin" / "python"
        venv.create(self.peers, with_pip=True, symlinks=True)
        run(python, "-m", "pip", "install", "-r", HERE / "peers" / "requirements.txt")
        return python

    def imported(self, corpus: str) -> Path:
        """A study that holds one folder of the data."""
        ethogram("import", self.data / corpus, "--out", self.scratch / corpus)
        return self.scratch / corpus


def machine() -> str:
    facts = Path("/proc/cpuinfo").read_text().splitlines()
    names = (fact.partition(":")[2].strip() for fact in facts if fact.startswith("model name"))
    return (
        f"{len(os.sched_getaffinity(0))} cores of {next(names, platform.machine())}, Python "
        f"{platform.python_version()}, load average {os.getloadavg()[0]:.1f} at the start."
    )
