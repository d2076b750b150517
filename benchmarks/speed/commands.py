"""Whole commands, timed as a user waits for them."""

import os
import shutil
from collections.abc import Iterator
from statistics import median

from measuring import Bench, Cost, Row, ethogram
from studies import fingerprints, write_logs


def help_time(_: Bench) -> Iterator[Row]:
    seconds = median(ethogram("--help").seconds for _ in range(9))
    yield Row("`ethogram --help`", f"{seconds:.2f} s", "", "0.3 s", seconds <= 0.3)


def pipeline(bench: Bench) -> Iterator[Row]:
    out = bench.scratch / "out"
    costs = [
        ethogram("import", bench.data / "mast_ag2", "--out", out),
        ethogram("annotate", out),
        ethogram("analyze", out),
    ]
    total = sum(cost.seconds for cost in costs)
    each = " + ".join(f"{cost.seconds:.1f}" for cost in costs)
    work = "`import`, `annotate` and `analyze` on `mast_ag2`"
    yield Row(work, f"{each} = {total:.1f} s", "", "30 s", total <= 30)


def scale(bench: Bench) -> Iterator[Row]:
    few, many = bench.turns
    before, (after, stored) = _steps(bench, few)[0], _steps(bench, many)
    most = 1.2 * many / few
    for step, cost in after.items():
        ratio, limit = cost.seconds / before[step].seconds, 2 if step == "analyze" else 1
        yield Row(
            f"`{step}`, {many:,} turns",
            f"{cost}; {ratio:.1f} times",
            f"{few:,} turns: {before[step]}",
            f"{most:g} times, {limit} GB",
            ratio <= most and cost.megabytes < 1000 * limit,
        )
    yield Row(f"`study.db`, {many:,} turns", f"{stored / 1e6:,.0f} MB")


def _steps(bench: Bench, turns: int) -> tuple[dict[str, Cost], int]:
    """The cost of each step, and the size of the store."""
    out = bench.scratch / str(turns)
    costs = {
        "import": ethogram("import", write_logs(bench, turns), "--out", out),
        "annotate": ethogram("annotate", out),
        "analyze": ethogram("analyze", out),
        "export": ethogram("export", out, out / "corpus.parquet"),
    }
    return costs, (out / "study.db").stat().st_size


def jobs(bench: Bench) -> Iterator[Row]:
    turns, cores = bench.turns[0], len(os.sched_getaffinity(0))
    one, several = bench.scratch / "one", bench.scratch / "several"
    ethogram("import", write_logs(bench, turns), "--out", one)
    shutil.copytree(one, several)
    alone = ethogram("annotate", one)
    together = ethogram("annotate", several, "--jobs", cores)
    yield Row(
        f"`annotate --jobs {cores}`, {turns:,} turns",
        f"{together.seconds:.1f} s",
        f"one process: {alone.seconds:.1f} s",
        "the same labels",
        fingerprints(one) == fingerprints(several),
    )
