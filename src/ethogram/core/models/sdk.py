"""One POST through the openai or the anthropic SDK, which share their design."""

import json
import os
from collections.abc import Callable
from types import ModuleType
from typing import Any, TypeVar
from urllib.parse import urlsplit

from aiohttp import ClientConnectorError

from ethogram.core.models.faults import Fault, classify
from ethogram.core.models.messages import Body
from ethogram.core.models.model import Model

T = TypeVar("T")


def connect(sdk: ModuleType, client: Callable[..., T], model: Model, base_url: str) -> T:
    """Retries are ours. The aiohttp transport keeps its speed with many calls in flight."""
    key, prefix = model.key(), f"{sdk.__name__.upper()}_"
    # The SDK takes keys, ids and headers from these variables, which are for its own service alone.
    names = [] if model.at_home else [name for name in os.environ if name.startswith(prefix)]
    hidden = {name: os.environ.pop(name) for name in names}
    on_this_machine = urlsplit(base_url).hostname in ("localhost", "127.0.0.1", "::1")
    try:
        return client(
            api_key=key or "none",
            base_url=base_url,
            max_retries=0,
            timeout=sdk.Timeout(model.timeout, connect=10),
            http_client=sdk.DefaultAioHttpClient(
                follow_redirects=False, trust_env=not on_this_machine
            ),
        )
    finally:
        os.environ.update(hidden)


async def post(sdk: ModuleType, client: Any, model: Model, path: str, body: Body) -> Body:
    """Plain dicts both ways: the SDKs' typed layer is slow, and checks nothing that we need."""
    try:
        raw = await client.post(path, body=body, cast_to=bytes)
    except sdk.APIStatusError as error:
        response = error.response
        wait = response.headers.get("retry-after")
        raise classify(model, response.status_code, _readable(response.text), wait) from None
    except sdk.APIConnectionError as error:
        if _never_connected(error):
            fix = "Start the server, or correct base_url."
            raise Fault("doubtful", "cannot connect", fix) from None
        timed_out = isinstance(error, sdk.APITimeoutError)
        said = f"no reply in {model.timeout:g} s" if timed_out else "the connection was dropped"
        raise Fault("passing", said) from None
    try:
        reply = json.loads(raw)
    except ValueError:
        reply = None
    if not isinstance(reply, dict):
        raise Fault("passing", f"the reply is no JSON object, so check base_url: {raw[:100]!r}")
    if reply.get("error") or reply.get("error_code"):
        raise classify(model, 200, _readable(raw))
    return reply


def _readable(text: str | bytes) -> str:
    """Undoes the \\u escapes in a JSON error, which hide Chinese messages."""
    try:
        return json.dumps(json.loads(text), ensure_ascii=False)
    except ValueError:
        return str(text)


def _never_connected(error: BaseException | None) -> bool:
    while error is not None:
        if isinstance(error, ClientConnectorError) or "ConnectionTimeout" in type(error).__name__:
            return True
        error = error.__cause__ or error.__context__
    return False
