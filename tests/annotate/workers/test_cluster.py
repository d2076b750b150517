"""`--scheduler`, on real Dask clusters on loopback."""

import os
import signal
import socket
import sys

import pytest
from distributed import Client, LocalCluster
from pandas.testing import assert_frame_equal

from ethogram.annotate import labelling
from ethogram.annotate.workers import cluster
from ethogram.core.codebook import builtin_codebook
from support import cli
from support.judging import labels_of


def local_cluster(workers, processes=False):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=processes,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
    )


def test_the_labels_are_the_same_though_a_worker_is_killed(study, expected, midway):
    with local_cluster(2, processes=True) as running, Client(running) as client:
        victim = min(client.run(os.getpid).values())
        midway(lambda: os.kill(victim, signal.SIGKILL))
        ran = cli("annotate", study.dir, "--scheduler", running.scheduler_address)
        assert any(event["action"] == "remove-worker" for _, event in client.get_events("all"))
    assert (ran.status, ran.out) == (0, "Labelled 240 turns.\n")
    assert_frame_equal(study.turns(), expected)


def test_a_lost_scheduler_stops_the_run_which_then_resumes(study, expected, midway, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT", 2)
    with local_cluster(1) as running:
        midway(running.close)
        ran = cli("annotate", study.dir, "--scheduler", running.scheduler_address)
    assert ran.status == 1 and "was lost" in ran.err
    kept = len(labels_of(study, "builtin"))
    assert kept >= 40
    assert study.annotate().notes == [f"Labelled {240 - kept} turns."]
    assert_frame_equal(study.turns(), expected)


def test_a_cluster_without_workers_is_not_waited_on_for_ever(study, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 0.2)
    with local_cluster(0) as running:
        ran = cli("annotate", study.dir, "--scheduler", running.scheduler_address)
    assert ran.status == 1 and "has no worker" in ran.err


def test_a_worker_with_another_labeller_gives_no_label(study, monkeypatch):
    here = labelling.Builtin(builtin_codebook())
    here.version = "newer"
    first, real = iter([here]), labelling.builtin_for
    monkeypatch.setattr(labelling, "builtin_for", lambda book: next(first, real(book)))
    with local_cluster(1) as running:
        ran = cli("annotate", study.dir, "--scheduler", running.scheduler_address)
    assert ran.status == 1 and "Install the same ethogram" in ran.err
    assert not labels_of(study, "builtin")


def test_a_dead_scheduler_is_named(study, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT", 0.5)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        ran = cli("annotate", study.dir, "--scheduler", address)
    assert ran.status == 1 and f"No Dask scheduler answers at {address}" in ran.err


@pytest.mark.parametrize(
    ("options", "fix"),
    [
        (["--scheduler", ""], "tcp://127.0.0.1:8786"),
        (["--scheduler", "http://cluster.invalid/status"], "tcp://127.0.0.1:8786"),
        (["--scheduler", "unused", "--jobs", "2"], "Leave --jobs out"),
    ],
)
def test_bad_options_are_refused(study, options, fix):
    ran = cli("annotate", study.dir, *options)
    assert ran.status == 2 and fix in ran.err


def test_the_missing_extra_is_named(study, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = cli("annotate", study.dir, "--scheduler", "unused")
    assert ran.status == 2 and 'pip install ".[cluster]"' in ran.err
