"""Measures ethogram beside its peers, on Linux, and prints one table in Markdown.

    python benchmarks/speed ../shared/data/transcripts [ROW ...]

The first run installs the peers in an environment of their own. All calls stay on loopback.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from calls import calls, memory
from commands import help_time, jobs, pipeline, scale
from kills import kills
from labelling import labelling
from measuring import Bench, machine
from platformdirs import user_cache_path

ROWS = {
    "calls": calls,
    "labelling": labelling,
    "help": help_time,
    "pipeline": pipeline,
    "scale": scale,
    "jobs": jobs,
    "memory": memory,
    "kills": kills,
}


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser("benchmarks/speed", description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("data", type=Path, help="the folder that holds mast_ag2 and agentscope_debate_hant")
    add("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; by default all")
    add("--calls", type=int, default=2560, help="calls by each client")
    add("--turns", type=int, nargs=2, default=[100_000, 1_000_000], help="the two sizes of study")
    add("--kills", type=int, default=20, help="kills of each command")
    add("--peers", type=Path, default=user_cache_path("ethogram") / "peers", help="their venv")
    options = parser.parse_intermixed_args()
    if unknown := [row for row in options.rows if row not in ROWS]:
        parser.error(f"there is no row {unknown[0]}; choose from {', '.join(ROWS)}")
    if not (options.data / "mast_ag2").is_dir():
        parser.error(f"{options.data} holds no folder mast_ag2")
    return options


def main() -> None:
    options = parse()
    print(f"{machine()}\n\n| Work | ethogram | Beside it | Target | Met |\n|---|---|---|---|---|")
    for name in options.rows or ROWS:
        with TemporaryDirectory() as scratch:
            sizes = options.calls, options.turns, options.kills
            for row in ROWS[name](Bench(options.data, Path(scratch), options.peers, *sizes)):
                print(row, flush=True)


main()
