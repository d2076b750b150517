"""`--jobs`, when processes die."""

import subprocess
import sys

import psutil
import pytest
from joblib import cpu_count
from pandas.testing import assert_frame_equal

from support import cli

pytestmark = pytest.mark.skipif(cpu_count() < 2, reason="one core takes one process")

KILLED_MIDWAY = """
import os, sys, ethogram
from ethogram.annotate import labelling
labelling.BATCH = 4
labelling.Store.put_labels = lambda store, labeller, labels: labels and os._exit(9)
ethogram.Study(sys.argv[1]).annotate(jobs=2)
"""


def test_a_killed_process_stops_the_run_which_then_resumes(study, expected, midway):
    def kill_one():
        children = psutil.Process().children()
        next(child for child in children if "LokyProcess" in " ".join(child.cmdline())).kill()

    midway(kill_one)
    ran = cli("annotate", study.dir, "--jobs", 2)
    assert ran.status == 1 and "A labelling process was killed" in ran.err
    study.annotate()
    assert_frame_equal(study.turns(), expected)


def test_no_process_outlives_a_killed_parent(study):
    # This returns only once every process has let go of the output.
    command = [sys.executable, "-c", KILLED_MIDWAY, study.dir]
    assert subprocess.run(command, capture_output=True, timeout=120).returncode == 9
