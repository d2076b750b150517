"""A model server on loopback that only waits, and keeps count. It times every client alike."""

import asyncio
import json
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from multiprocessing import Process
from urllib.request import ProxyHandler, build_opener
from zlib import crc32

WORKING = (
    "Let me work through this step by step. First I list what is given, and then I combine it.\n"
    "1. The first quantity is {0}, and the second is {1}.\n"
    "2. Adding them gives {0} + {1} = {2}.\n"
    "3. As a check, {2} - {1} = {0}, which is what we started from.\n\n"
    "The answer is {2}."
)


@dataclass
class Traffic:
    calls: int = 0
    in_flight: int = 0
    most_in_flight: int = 0
    first_request: float = 0
    last_reply: float = 0


def traffic(url: str) -> Traffic:
    with build_opener(ProxyHandler({})).open(f"{url}/traffic") as reply:
        return Traffic(**json.load(reply))


@contextmanager
def serving(latency: float) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        process = Process(target=_serve, args=(listener, latency), daemon=True)
        process.start()
        try:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
            traffic(url)  # Waits until the server is up.
            yield url
        finally:
            process.kill()
            process.join()


def _completion(request: bytes) -> dict[str, object]:
    """The same for the same request, so that two runs can be compared."""
    first, second = divmod(crc32(request) % 1_000_000, 1000)
    message = {"role": "assistant", "content": WORKING.format(first, second, first + second)}
    return {
        "id": "reply",
        "object": "chat.completion",
        "created": 0,
        "model": "m",
        "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 100, "total_tokens": 200},
    }


def _serve(listener: socket.socket, latency: float) -> None:
    from aiohttp import web

    seen = Traffic()

    async def complete(request: web.Request) -> web.Response:
        body = await request.read()
        seen.first_request = seen.first_request or time.perf_counter()
        seen.calls += 1
        seen.in_flight += 1
        seen.most_in_flight = max(seen.most_in_flight, seen.in_flight)
        await asyncio.sleep(latency)
        seen.in_flight -= 1
        seen.last_reply = time.perf_counter()
        return web.json_response(_completion(body))

    async def report(_: web.Request) -> web.Response:
        return web.json_response(asdict(seen))

    app = web.Application()
    app.add_routes([web.post("/v1/chat/completions", complete), web.get("/v1/traffic", report)])
    web.run_app(app, sock=listener, backlog=1024, print=None, access_log=None)
