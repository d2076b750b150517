"""One route of the openai or the anthropic SDK, which share their design."""

import json
import os
from collections.abc import Callable
from types import ModuleType
from typing import Any
from urllib.parse import urlsplit

import httpx2
from aiohttp import ClientConnectorError, ClientError, ConnectionTimeoutError

from ethogram.core.models.faults import Fault, classify
from ethogram.core.models.messages import Body
from ethogram.core.models.model import Model


class Route:
    """The SDK settles the address, credentials and headers once, and its transport carries calls.

    Its own `post` would settle them again for each call, at as much CPU as all else that a call
    needs. Retries are ours, and its typed layer checks nothing that we need.
    """

    def __init__(
        self, sdk: ModuleType, client: Callable[..., Any], model: Model, base_url: str, path: str
    ) -> None:
        on_this_machine = urlsplit(base_url).hostname in ("localhost", "127.0.0.1", "::1")
        self._http = sdk.DefaultAioHttpClient(follow_redirects=False, trust_env=not on_this_machine)
        # The SDK takes keys, ids and headers from variables that are for its own service alone.
        prefix = f"{sdk.__name__.upper()}_"
        names = [] if model.at_home else [name for name in os.environ if name.startswith(prefix)]
        hidden = {name: os.environ.pop(name) for name in names}
        try:
            api = client(api_key=model.key() or "none", base_url=base_url, http_client=self._http)
        finally:
            os.environ.update(hidden)
        headers = {**api.default_headers, **api.auth_headers}
        self._blank = self._http.build_request(
            "POST",
            f"{str(api.base_url).rstrip('/')}/{path}",
            headers={name: value for name, value in headers.items() if isinstance(value, str)},
            timeout=sdk.Timeout(model.timeout, connect=10),
        )
        del self._blank.headers["Content-Length"]
        self._model = model

    async def post(self, body: Body) -> Body:
        response = await self._send(json.dumps(body).encode())
        if not response.is_success:
            wait = response.headers.get("retry-after")
            raise classify(self._model, response.status_code, _readable(response.text), wait)
        raw = response.content
        try:
            reply = json.loads(raw)
        except ValueError:
            reply = None
        if not isinstance(reply, dict):
            raise Fault("passing", f"the reply is no JSON object, so check base_url: {raw[:100]!r}")
        if reply.get("error") or reply.get("error_code"):
            raise classify(self._model, 200, _readable(raw))
        return reply

    async def close(self) -> None:
        await self._http.aclose()

    async def _send(self, content: bytes) -> httpx2.Response:
        blank = self._blank
        request = httpx2.Request(
            "POST", blank.url, headers=blank.headers, content=content, extensions=blank.extensions
        )
        try:
            response: httpx2.Response = await self._http.send(request)
        except (httpx2.RequestError, ClientError, OSError) as error:
            if _caused(error, _is_unreachable):
                fix = "Start the server, or correct base_url."
                raise Fault("doubtful", "cannot connect", fix) from None
            if _caused(error, lambda cause: isinstance(cause, TimeoutError)):
                raise Fault("passing", f"no reply in {self._model.timeout:g} s") from None
            raise Fault("passing", "the connection was dropped") from None
        return response


def _readable(text: str | bytes) -> str:
    """Undoes the \\u escapes in a JSON error, which hide Chinese messages."""
    try:
        return json.dumps(json.loads(text), ensure_ascii=False)
    except ValueError:
        return str(text)


def _is_unreachable(error: BaseException) -> bool:
    return isinstance(error, ClientConnectorError | ConnectionTimeoutError)


def _caused(error: BaseException | None, fits: Callable[[BaseException], bool]) -> bool:
    """The transport reports a dropped connection as a time-out too, so its cause must tell."""
    while error is not None and not fits(error):
        error = error.__cause__ or error.__context__
    return error is not None
