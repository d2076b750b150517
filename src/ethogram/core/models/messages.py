"""What is sent to a model and what comes back, whatever the provider."""

from typing import Any, Literal, NotRequired, Protocol, TypedDict

from pydantic import Field, JsonValue

from ethogram.core.reasoning import split_reasoning
from ethogram.core.records import Finish, Record, Usage, storable

Body = dict[str, Any]
"""A request in the shape of OpenAI's chat completions, without `model`."""


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str
    name: NotRequired[str]


class Reply(Record):
    text: str
    reasoning: str | None = None
    finish: Finish = "complete"
    usage: Usage | None = None
    settings: dict[str, JsonValue] = Field(default_factory=dict)
    """Those that were really sent."""
    model: str | None = None
    cost: float = 0


class Client(Protocol):
    """One provider's way of making one attempt. It raises `Fault` for all that can go wrong."""

    async def send(self, body: Body) -> Reply: ...

    async def close(self) -> None: ...


def make_reply(
    text: str, reasoning: str | None, finish: Finish, tokens: tuple[object, object], sent: Body
) -> Reply:
    said, inline = split_reasoning(storable(text))
    hidden = "\n".join(storable(part) for part in (reasoning, inline) if part)
    usage = None
    match tokens:
        case int(read), int(written) if read > 0:  # Some servers report zeros instead of nothing.
            usage = Usage(input_tokens=read, output_tokens=written)
    return Reply(
        text=said,
        reasoning=hidden or None,
        finish=finish,
        usage=usage,
        settings={k: v for k, v in sent.items() if k not in ("model", "messages", "system")},
    )


def estimate_tokens(text: str) -> int:
    """About four ASCII characters to a token, and one token for any other character.

    >>> estimate_tokens("答案是 eighteen")
    6
    """
    plain = len(text.encode("ascii", "ignore"))
    return -(-plain // 4) + len(text) - plain
