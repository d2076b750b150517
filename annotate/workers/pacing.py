"""Keeping workers busy without reading a whole study into memory."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import TypeVar

T = TypeVar("T")
_AHEAD = 4
"""Batches sent for each worker, so that none waits while results are stored."""


def paced(started: Iterator[T], workers: Callable[[], int]) -> Iterator[T]:
    """The same futures, with some always under way. `Executor.map` would start all at once."""
    waiting: deque[T] = deque()
    for future in started:
        waiting.append(future)
        while len(waiting) > _AHEAD * workers():
            yield waiting.popleft()
    while waiting:
        yield waiting.popleft()
