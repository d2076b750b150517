"""Workers on a Dask cluster, which gives a lost worker's batches to the others."""

import logging
import re
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from distributed import Client, Future, KilledWorker
from distributed.client import ClosedClientError
from distributed.utils import silence_logging_cmgr

from ethogram.annotate.workers.pacing import T, paced
from ethogram.core.errors import EthogramError, InputError

CONNECT = 10
"""Seconds to reach the scheduler, at first and after losing it."""
PATIENCE = 60
"""Seconds to wait for a first worker, which a cluster may start only once it has work."""
_ADDRESS = re.compile(r"((tcp|tls|wss?)://)?([\w.-]+|\[[\w:.%]+\]):\d{1,5}|inproc://\S+")
_GO_ON = "What was labelled is stored, and the same command goes on from there."


@contextmanager
def open_cluster(address: str) -> Iterator["Cluster"]:
    if not _ADDRESS.fullmatch(address):
        raise InputError(
            f'--scheduler "{address}": give the address that `dask scheduler` prints, such as '
            "tcp://127.0.0.1:8786."
        )
    with silence_logging_cmgr(logging.CRITICAL + 1), warnings.catch_warnings(action="ignore"):
        try:
            client = Client(address, timeout=CONNECT, set_as_default=False)
        except (OSError, RuntimeError) as error:
            raise EthogramError(
                f"No Dask scheduler answers at {address} ({error}). Start one with "
                "`dask scheduler`, or correct --scheduler."
            ) from error
        try:
            yield Cluster(client, address)
        finally:
            client.close()


class Cluster:
    def __init__(self, client: Client, address: str) -> None:
        self._client, self._address = client, address

    def map(self, work: Callable[..., T], batches: Iterator[Any], *shared: object) -> Iterator[T]:
        # Dask would search a bare list for futures, one element at a time.
        started = (self._client.submit(partial(work, b, *shared), pure=False) for b in batches)
        try:
            yield from map(self._result, paced(started, lambda: self._threads() or 1))
        except (KilledWorker, ImportError) as error:
            raise self._stop(
                f"cannot run the labeller ({error}). Its scheduler and workers need this version "
                "of ethogram, and each worker 1 GB of memory"
            ) from error
        except (CancelledError, OSError, ClosedClientError) as error:
            raise self._stop("was lost. Start it again") from error

    def _threads(self) -> int:
        return sum(self._client.nthreads().values())

    def _result(self, future: Future) -> Any:
        while True:
            with suppress(TimeoutError):
                return future.result(timeout=PATIENCE)
            if not self._threads():
                raise self._stop(f"has no worker. Start one with `dask worker {self._address}`")

    def _stop(self, why: str) -> EthogramError:
        return EthogramError(f"The Dask cluster at {self._address} {why}. {_GO_ON}")
