"""Running a coroutine to its end from ordinary code, in a script or in a notebook."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


def run_to_end(work: Coroutine[Any, Any, T]) -> T:
    """A notebook's thread already has a running loop, so the work gets a thread of its own."""
    runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
    loop = runner.get_loop()
    task = loop.create_task(work)

    async def wait() -> T:
        return await task

    def run() -> T:
        with runner:
            return runner.run(wait())

    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(run).result()
        except KeyboardInterrupt:
            if not loop.is_closed():
                loop.call_soon_threadsafe(task.cancel)
            raise
