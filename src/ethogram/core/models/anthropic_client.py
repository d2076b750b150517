"""Anthropic's messages route."""

import anthropic

from ethogram.core.models.completions import read_completion
from ethogram.core.models.messages import Body, Reply
from ethogram.core.models.model import Model
from ethogram.core.models.sdk import Route

_MAX_TOKENS = 4096  # The route demands a limit.
_FINISH = {
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "refusal": "content_filter",
}


class AnthropicClient:
    def __init__(self, model: Model) -> None:
        self._model = model
        address = model.endpoint.removesuffix("/v1")
        self._route = Route(anthropic, anthropic.AsyncAnthropic, model, address, "v1/messages")

    async def send(self, body: Body) -> Reply:
        sent = {"model": self._model.name, "max_tokens": _MAX_TOKENS, **body}
        sent.pop("seed", None)
        first, *rest = sent["messages"]
        if first["role"] == "system":
            sent |= {"system": first["content"], "messages": rest}
        if schema := sent.pop("response_format", {}).get("json_schema"):
            wanted = {"format": {"type": "json_schema", "schema": schema["schema"]}}
            sent["output_config"] = sent.get("output_config", {}) | wanted
        return read_completion(_as_completion(await self._route.post(sent)), sent)

    async def close(self) -> None:
        await self._route.close()


def _as_completion(reply: Body) -> Body:
    finish = _FINISH.get(str(reply.get("stop_reason")), "stop")
    usage = reply.get("usage") or {}
    # Input that was read from the cache, or written to it, is counted apart from the rest.
    read = [count for name, count in usage.items() if name.endswith("input_tokens") and count]
    return {
        "choices": [{"message": {"content": reply.get("content")}, "finish_reason": finish}],
        "usage": {"prompt_tokens": sum(read), "completion_tokens": usage.get("output_tokens")},
    }
