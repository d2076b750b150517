"""One POST through the openai or the anthropic SDK, which share their design."""

import json
from types import ModuleType
from typing import Any

from aiohttp import ClientConnectorError

from ethogram.core.models.faults import Fault, classify
from ethogram.core.models.messages import Body
from ethogram.core.models.model import Model


def client_options(sdk: ModuleType, model: Model) -> dict[str, Any]:
    """Retries are ours. The aiohttp transport keeps its speed with many calls in flight."""
    return {
        # Any explicit key keeps the SDK from sending the one that it finds in the environment.
        "api_key": model.key() or "none",
        "base_url": model.endpoint,
        "max_retries": 0,
        "timeout": sdk.Timeout(model.timeout, connect=10),
        "http_client": sdk.DefaultAioHttpClient(follow_redirects=False),
    }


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
        raise Fault("passing", f"the reply is no JSON object: {raw[:100]!r}")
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
