"""Workers on this machine."""

import os
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from itertools import chain, islice
from threading import Thread
from typing import Any

from joblib.externals.loky import ProcessPoolExecutor, cpu_count

from ethogram.annotate.workers.pacing import T, paced
from ethogram.core.errors import EthogramError

_FEW = 8
"""So few batches are done before a new process has loaded its libraries."""


class Processes:
    def __init__(self, count: int) -> None:
        self._count = min(count, cpu_count())
        self._pool: ProcessPoolExecutor | None = None

    def map(self, work: Callable[..., T], batches: Iterator[Any], *shared: object) -> Iterator[T]:
        opening = list(islice(batches, _FEW))
        batches = chain(opening, batches)
        if self._count == 1 or len(opening) < _FEW:
            yield from (work(batch, *shared) for batch in batches)
            return
        # Unlike the standard pool, loky's does not run the user's script again in each process.
        self._pool = ProcessPoolExecutor(self._count, initializer=_follow, initargs=[os.getpid()])
        started = (self._pool.submit(work, batch, *shared) for batch in batches)
        try:
            yield from (future.result() for future in paced(started, lambda: self._count))
        except BrokenExecutor:
            raise EthogramError(
                "A labelling process was killed, perhaps for want of memory. What was labelled is "
                "stored: run the same command again, with fewer --jobs if need be."
            ) from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)


def _follow(parent: int) -> None:
    """Leaves Ctrl-C to the parent, and ends with it, since a killed one cannot end its pool."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    Thread(target=watch, daemon=True).start()
