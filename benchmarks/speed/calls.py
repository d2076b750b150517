"""Collection: its rate of calls beside other clients', and its memory."""

from collections.abc import Iterator
from math import ceil

from measuring import ETHOGRAM, HERE, Bench, Row, ethogram, run
from server import serving, traffic
from studies import query, write_study

LATENCY = 0.2
PEERS = ("aiohttp", "openai", "AutoGen", "Inspect")


def calls(bench: Bench) -> Iterator[Row]:
    for in_flight in (64, 256):
        ours = _share(bench, "ethogram", in_flight)
        theirs = {peer: _share(bench, peer, in_flight) for peer in PEERS}
        least = 0.88 if in_flight == 64 else 2 * theirs["AutoGen"]
        yield Row(
            f"{bench.calls:,} calls of 200 ms, {in_flight} in flight: share of the ideal rate",
            f"{ours:.1%}",
            "; ".join(f"{peer} {share:.1%}" for peer, share in theirs.items()),
            "88%" if in_flight == 64 else "twice AutoGen's",
            ours >= least,
        )


def _share(bench: Bench, client: str, in_flight: int) -> float:
    """From the first request to the last reply, so that no client is charged for its start."""
    out = bench.scratch / f"{client}-{in_flight}"
    with serving(LATENCY) as url:
        if client == "ethogram":
            study = write_study(bench, url, questions=bench.calls, concurrency=in_flight)
            ethogram("collect", study, "--out", out)
            assert query(out, "SELECT count(*) FROM replies") == [(bench.calls,)]
        else:
            script = HERE / "peers" / "clients.py"
            run(bench.peers_python, script, client, url, bench.calls, in_flight, out)
        seen = traffic(url)
    assert seen.calls == bench.calls and seen.most_in_flight <= in_flight, (client, seen)
    return ceil(bench.calls / in_flight) * LATENCY / (seen.last_reply - seen.first_request)


def memory(bench: Bench) -> Iterator[Row]:
    """Each plan is stopped by its budget after the same number of calls."""
    small, large = bench.turns
    plans = [(1000, ceil(bench.calls / 1000)), (1000, ceil(large / 1000)), (small, 1)]
    peaks = []
    with serving(0) as url:
        for number, (questions, repeats) in enumerate(plans):
            study = write_study(bench, url, questions=questions, repeats=repeats, calls=bench.calls)
            out = bench.scratch / str(number)
            peaks.append(run(*ETHOGRAM, "collect", study, "--out", out, allowed=(0, 1)).megabytes)
            assert query(out, "SELECT count(*) FROM replies")[0][0] >= bench.calls
    for (questions, repeats), peak in zip(plans[1:], peaks[1:], strict=True):
        yield Row(
            f"Memory of `collect`, with {questions:,} questions × {repeats:,} planned",
            f"{peak:.0f} MB",
            f"{peaks[0]:.0f} MB for 1,000 × {plans[0][1]}",
            "within 10%",
            peak < 1.1 * peaks[0],
        )
