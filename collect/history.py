"""The messages that show one agent a conversation from its own point of view."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ethogram.core.models.messages import Message

Names = Literal["prefix", "field", "none"]
_SILENCE = "…"  # Some servers refuse an empty message.


@dataclass(frozen=True)
class Agent:
    seat: str
    speaker: str
    role: str
    system: str | None = None
    """The name of its system prompt."""
    values: Mapping[str, str] = field(default_factory=dict)
    """For placeholders in its prompts."""

    @property
    def field_name(self) -> str:
        """OpenAI allows only these characters in a message's `name`."""
        for name in (self.speaker, self.seat):
            if re.fullmatch(r"[\w -]{1,64}", name, re.ASCII):
                return name.replace(" ", "_")
        return self.seat.encode("punycode").decode().replace(" ", "_")[:64]


class History:
    """Keeps user and assistant roles alternating, as many chat templates demand."""

    def __init__(self, system: str, names: Names) -> None:
        self.messages: list[Message] = [{"role": "system", "content": system}] if system else []
        self._names = names

    def tell(self, text: str) -> None:
        """The question or an instruction, which comes from no agent."""
        if text:
            self._add({"role": "user", "content": text})

    def recall(self, text: str) -> None:
        self._add({"role": "assistant", "content": text.strip() or _SILENCE})

    def hear(self, speaker: Agent, prefix: str, text: str) -> None:
        message: Message = {"role": "user", "content": text.strip() or _SILENCE}
        if self._names == "prefix":
            message["content"] = f"{prefix}\n{message['content']}"
        elif self._names == "field":
            message["name"] = speaker.field_name
        self._add(message)

    def _add(self, message: Message) -> None:
        last = self.messages[-1] if self.messages else None
        if last and (last["role"], last.get("name")) == (message["role"], message.get("name")):
            last["content"] += f"\n\n{message['content']}"
        else:
            self.messages.append(message)
