"""Killing commands at random moments. A resumed run must end as one that was left alone."""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from signal import SIGKILL

from measuring import ETHOGRAM, Bench, Row, ethogram
from server import serving
from studies import fingerprints, query, write_logs, write_study


def kills(bench: Bench) -> Iterator[Row]:
    out, empty = bench.scratch / "out", bench.scratch / "empty"
    empty.mkdir()
    with serving(0.05) as url:
        study = write_study(bench, url, questions=500, protocol="vote", concurrency=32)
        yield _trial(bench, ["collect", study, "--out", out], empty, out)
    yield _trial(bench, ["import", write_logs(bench, 10_000), "--out", out], empty, out)
    yield _trial(bench, ["annotate", out], bench.imported("mast_ag2"), out)


def _trial(bench: Bench, command: list[object], start: Path, out: Path) -> Row:
    """Kills and resumes until the command ends, and then starts over."""
    _reset(start, out)
    untouched = fingerprints(out)
    seconds = ethogram(*command).seconds
    whole = fingerprints(out)
    random, killed, midway, faults = Random(0), 0, 0, 0
    while killed < bench.kills:
        _reset(start, out)
        while killed < bench.kills:
            committed = _kill(command, out, after=random.uniform(0, seconds))
            if committed is None:
                break
            kept = fingerprints(out)
            sound = not kept or query(out, "PRAGMA integrity_check") == [("ok",)]
            killed += 1
            midway += untouched < kept < whole
            faults += not (sound and committed <= kept <= whole)
        else:
            ethogram(*command)
        faults += fingerprints(out) != whole
    return Row(
        f"{killed} kills of `{command[0]}`, {midway} with the work part done",
        f"{faults} faults",
        target="nothing lost",
        met=not faults,
    )


def _kill(command: list[object], out: Path, after: float) -> set[int] | None:
    """What a reader saw just before the kill, or None if the command ended first."""
    with subprocess.Popen([*ETHOGRAM, *map(str, command)], stdout=subprocess.DEVNULL) as process:
        with suppress(subprocess.TimeoutExpired):
            process.wait(after)
        committed = fingerprints(out)
        process.kill()
    assert process.returncode in (0, -SIGKILL), f"{command[0]} could not resume"
    return committed if process.returncode else None


def _reset(start: Path, out: Path) -> None:
    shutil.rmtree(out, ignore_errors=True)
    shutil.copytree(start, out)
