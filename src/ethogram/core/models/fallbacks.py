"""Ways to ask again when a server refuses the form of a request. Each use is reported."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ethogram.core.models.messages import Body


class Fallback(NamedTuple):
    name: str
    complaint: str
    """A pattern in the server's error."""
    apply: Callable[[Body], Body]
    note: str

    def answers(self, said: str, body: Body) -> bool:
        return bool(re.search(self.complaint, said, re.IGNORECASE)) and self.apply(body) != body


def _without(setting: str) -> Callable[[Body], Body]:
    return lambda body: {key: value for key, value in body.items() if key != setting}


def _rename_limit(body: Body) -> Body:
    return {"max_completion_tokens" if k == "max_tokens" else k: v for k, v in body.items()}


def _any_json(body: Body) -> Body:
    return (
        body | {"response_format": {"type": "json_object"}} if "response_format" in body else body
    )


def _fold_system(body: Body) -> Body:
    first, *rest = body["messages"]
    if first["role"] != "system":
        return body
    opening = rest[0] | {"content": f"{first['content']}\n\n{rest[0]['content']}"}
    return body | {"messages": [opening, *rest[1:]]}


def _alternate(body: Body) -> Body:
    """Only messages with a `name` are ever left unmerged, since merging would lose it."""
    messages: list[Body] = []
    for message in body["messages"]:
        if messages and messages[-1]["role"] == message["role"] == "user":
            messages.append({"role": "assistant", "content": "…"})
        messages.append(message)
    return body | {"messages": messages}


_FORMAT = r"response_format|json_schema|json_object|output_config|structured output|grammar"
FALLBACKS = [
    Fallback("limit_renamed", "max_completion_tokens", _rename_limit,
             "the output limit is sent as max_completion_tokens"),
    Fallback("temperature_out_of_range", r"(?s)^(?=.*temperature).*(range|between|must be|范围)",
             _without("temperature"), "the temperature is out of its range, so none is sent"),
    Fallback("no_temperature", "temperature", _without("temperature"),
             "it refuses the temperature, so none is sent and its own default applies"),
    Fallback("no_seed", r"\bseed\b", _without("seed"), "it refuses a seed, so none is sent"),
    Fallback("no_schema", _FORMAT, _any_json, "it refuses a JSON schema, so any JSON is asked for"),
    Fallback("no_json_mode", _FORMAT, _without("response_format"),
             "it has no JSON mode, so only the prompt asks for JSON"),
    Fallback("padded", r"alternat|successive|consecutive|must be an odd", _alternate,
             'roles must alternate, so "…" stands between two messages from others'),
    Fallback("no_system", r"system (role|message|prompt|instruction)|role.{0,40}system|alternat",
             _fold_system, "it has no system role, so that prompt opens the first user message"),
]  # fmt: skip
