"""The line to one model: its limits, its retries, and what its server has refused so far."""

import asyncio
import random
import re
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from importlib import import_module

from ethogram.core.errors import EthogramError
from ethogram.core.models.fallbacks import FALLBACKS
from ethogram.core.models.faults import CallFailed, Fault, redacted
from ethogram.core.models.messages import Body, Client, Reply
from ethogram.core.models.model import Model

_CLIENTS = {"openai": "OpenAIClient", "anthropic": "AnthropicClient", "local": "LocalClient"}
_LONGEST_WAIT = 600
_HOPELESS = 50
"""Failed calls after which, if the model has never answered, its other calls fail untried."""


class Halt:
    """Stops every line of a run, while the calls in flight finish and are stored."""

    def __init__(self) -> None:
        self.reason: str | None = None
        self._event = asyncio.Event()

    def set(self, reason: str) -> EthogramError:
        self.reason = self.reason or reason
        self._event.set()
        return EthogramError(self.reason)

    async def wait(self, seconds: float) -> None:
        """Sleeps, unless the run is stopped."""
        if seconds > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._event.wait(), seconds)
        if self.reason:
            raise EthogramError(self.reason)


class Line:
    def __init__(
        self, model: Model, halt: Halt, note: Callable[[str], None], forbidden: Collection[str]
    ) -> None:
        module = import_module(f"{__package__}.{model.provider}_client")  # Each import is slow.
        self.client: Client = getattr(module, _CLIENTS[model.provider])(model)
        self._model, self._halt, self._note, self._forbidden = model, halt, note, forbidden
        self._slots = asyncio.Semaphore(model.concurrency)
        self._next_start = 0.0
        self._learned: set[str] = set()
        self.answered = False
        self._failures: list[str] = []

    async def send(self, body: Body) -> Reply:
        """Raises `CallFailed` where only this call is lost, and `EthogramError` to stop the run."""
        if not self.answered and len(self._failures) >= _HOPELESS:
            raise CallFailed(f"{self._failures[-1]} (not tried, after {_HOPELESS} such failures)")
        failures = 0
        while True:
            async with self._slots:
                await self._pace()
                sent, used = self._adapted(body)
                try:
                    reply = await self.client.send(sent)
                except Fault as fault:
                    if fault.kind == "filtered":
                        return Reply(text="", finish="filtered")
                    if self._learn(fault, sent):
                        continue
                    failures += 1
                    pause = self._pause(fault, failures, sent)
                else:
                    self.answered = True
                    settings = reply.settings | ({"fallbacks": used} if used else {})
                    return reply.model_copy(update={"settings": settings})
            await self._halt.wait(pause)

    async def _pace(self) -> None:
        now = time.monotonic()
        start = max(now, self._next_start)
        if rate := self._model.requests_per_minute:
            self._next_start = start + 60 / rate
        await self._halt.wait(start - now)

    def _adapted(self, body: Body) -> tuple[Body, list[str]]:
        used = []
        for fallback in FALLBACKS:
            if fallback.name in self._learned and (changed := fallback.apply(body)) != body:
                body = changed
                used.append(fallback.name)
        return body, used

    def _learn(self, fault: Fault, sent: Body) -> bool:
        """Whether the request can go again in another form."""
        # llama-server reports a chat template's complaint as a 500, which is otherwise passing.
        template = fault.kind == "passing" and re.search("role|template", fault.said, re.IGNORECASE)
        if fault.kind != "refused" and not template:
            return False
        fallback = next((f for f in FALLBACKS if f.answers(fault.said, sent)), None)
        if fallback is None or fallback.name in self._forbidden:
            return False
        self._learned.add(fallback.name)
        self._note(f"{self._model.name}: {fallback.note}.")
        return True

    def _pause(self, fault: Fault, failures: int, sent: Body) -> float:
        """How long to wait before the next try. Raises where there is to be none."""
        model = self._model
        said = f"{model.name} at {model.endpoint}: {redacted(fault.said, model.key())}"
        if fault.kind == "fatal" or (fault.kind == "doubtful" and failures > 2):
            raise self._halt.set(f"{said}\n{fault.fix}")
        if fault.kind == "refused" and (fix := self._setting_to_fix(fault, sent)):
            raise self._halt.set(f"{said}\n{fix}")
        if (fault.wait or 0) > _LONGEST_WAIT:
            raise self._halt.set(f"{said}\nThe server asks for a wait of {fault.wait:.0f} s.")
        spent = failures > model.retries and fault.kind != "doubtful"
        if spent or fault.kind in ("refused", "too_long"):
            if fault.kind != "too_long":
                self._failures.append(said)
            raise CallFailed(said)
        if fault.wait is not None:
            return fault.wait
        # A throttle is often by the minute, so its waits add up to more than one.
        first, longest = (1, 30) if fault.kind == "throttled" else (0.25, 8)
        return min(first * 2.0 ** (failures - 1), longest) * random.uniform(0.6, 1)

    def _setting_to_fix(self, fault: Fault, sent: Body) -> str | None:
        """A refusal of something that every request holds would otherwise fail every item."""
        for setting in sent.keys() - {"messages"}:
            if re.search(rf"\b{re.escape(setting)}\b", fault.said):
                return f'The server refuses "{setting}". Change or remove it in the study file.'
        if any("name" in m for m in sent["messages"]) and re.search(r"\bname\b", fault.said):
            return 'The server refuses the "name" field of a message. Use names = "prefix".'
        return None
