"""Running a function over batches: in this process, in several, or on a Dask cluster."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing
from importlib.util import find_spec
from typing import Any, Protocol

from ethogram.annotate.workers.pacing import T
from ethogram.annotate.workers.processes import Processes
from ethogram.core.errors import InputError


class Workers(Protocol):
    def map(self, work: Callable[..., T], batches: Iterator[Any], *shared: object) -> Iterator[T]:
        """`work(batch, *shared)` for each batch, drawing only a few ahead of the results."""


def open_workers(jobs: int, scheduler: str | None) -> AbstractContextManager[Workers]:
    if jobs < 1:
        raise InputError(f"--jobs is {jobs}. Give 1 or more.")
    if scheduler is None:
        return closing(Processes(jobs))
    if jobs > 1:
        raise InputError("With --scheduler, the cluster's workers do the work. Leave --jobs out.")
    if not find_spec("distributed"):
        raise InputError(
            '--scheduler needs an extra. In ethogram\'s folder, run: pip install ".[cluster]"'
        )
    from ethogram.annotate.workers.cluster import open_cluster

    return open_cluster(scheduler)
