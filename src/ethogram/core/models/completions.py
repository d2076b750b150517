"""Reading an OpenAI chat completion, from a live call or from a batch file."""

from typing import Any

from ethogram.core.models.faults import Fault
from ethogram.core.models.messages import Body, Reply, make_reply
from ethogram.core.records import Finish

_FINISH: dict[str, Finish] = {
    "length": "cut_off",
    "content_filter": "filtered",
    "sensitive": "filtered",
}


def read_completion(completion: Body, sent: Body) -> Reply:
    try:
        choice = completion["choices"][0]
        message = choice.get("message") or {}
        finish = _FINISH.get(choice.get("finish_reason"), "complete")
        text, reasoning = _parts(message.get("content"))
        reasoning = message.get("reasoning_content") or message.get("reasoning") or reasoning
        if text is None and message.get("refusal"):
            text, finish = message["refusal"], "filtered"
        broken = choice.get("finish_reason") in ("error", "insufficient_system_resource")
        if broken or (text is None and finish == "complete"):
            raise Fault("passing", "the reply has no finished text")
        usage = completion.get("usage") or {}
        tokens = usage.get("prompt_tokens"), usage.get("completion_tokens")
        return make_reply(text or "", reasoning, finish, tokens, sent)
    except (LookupError, TypeError, AttributeError):
        raise Fault("passing", "the reply holds no choice with a message") from None


def _parts(content: Any) -> tuple[str | None, str | None]:
    """Text and reasoning, from a string or from a list of typed blocks."""
    if not isinstance(content, list):
        return content, None
    text, thinking = (
        "".join(_parts(block.get(kind))[0] or "" for block in content if block["type"] == kind)
        for kind in ("text", "thinking")
    )
    return text, thinking
