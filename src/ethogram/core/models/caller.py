"""Calls to models, each stored as it arrives. That gives resuming and free re-runs."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable
from typing import Self, TypeVar
from uuid import uuid4

from ethogram.core.errors import EthogramError
from ethogram.core.models.line import Halt, Line
from ethogram.core.models.messages import Body, Reply, estimate_tokens
from ethogram.core.models.model import Model
from ethogram.core.records import Usage, digest
from ethogram.core.store import Store

T = TypeVar("T")
_SMALL_CONTEXT = 2048


class Caller:
    """Use it with `async with`. Afterwards `halt.reason` says why the run stopped, if it did."""

    def __init__(
        self, store: Store, budget: float | None = None, forbidden: Collection[str] = ()
    ) -> None:
        """`forbidden` names the fallbacks that would undo the experiment."""
        self.halt = Halt()
        self.notes: list[str] = []
        self.calls = 0
        self.spent = store.spent() if budget is not None else 0.0
        self._store, self._budget, self._forbidden = store, budget, forbidden
        self._lines: dict[int, Line] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for line in self._lines.values():
            await line.client.close()

    async def ask(
        self,
        model: Model,
        body: Body,
        place: object,
        usable: Callable[[Reply], bool] = lambda _: True,
    ) -> Reply:
        """The reply to `body` at `place`, which is plain data that no other call of the run has.

        One that is filtered or not `usable` is returned too, but is never reused.
        Raises `CallFailed` if this call is lost, and `EthogramError` if the run must stop.
        """
        own = {"temperature": model.temperature, "max_tokens": model.max_tokens}
        body = {key: value for key, value in own.items() if value is not None} | body | model.extra
        key = digest(model.endpoint, model.name, body, place)
        if (stored := self._store.reply(key, Reply)) and usable(stored):
            return stored
        self._spend(0)
        if id(model) not in self._lines:
            self._lines[id(model)] = line = Line(model, self.halt, self._note, self._forbidden)
            line.answered = self._store.has_reply_from(model.name)
        reply = self._account(model, body, await self._lines[id(model)].send(body))
        reusable = reply.finish != "filtered" and usable(reply)
        self._store.put_reply(key if reusable else f"unusable {uuid4()}", reply)
        return reply

    async def each(
        self, jobs: Iterable[T], work: Callable[[T], Awaitable[None]], at_once: int
    ) -> None:
        """Does the jobs, drawing them one by one, until they end or the run is stopped."""
        remaining = iter(jobs)

        async def worker() -> None:
            try:
                for job in remaining:
                    await work(job)
            except EthogramError as error:
                self.halt.set(str(error))

        await asyncio.gather(*(worker() for _ in range(at_once)))

    def _note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def _spend(self, cost: float) -> None:
        self.spent += cost
        if self._budget is not None and self.spent >= self._budget:
            self.halt.set(f"{self.spent:.4g} is spent of a budget of {self._budget:g}. Raise it.")

    def _account(self, model: Model, body: Body, reply: Reply) -> Reply:
        sent = sum(estimate_tokens(message["content"]) for message in body["messages"])
        written = estimate_tokens(reply.text + (reply.reasoning or ""))
        usage = reply.usage or Usage(input_tokens=sent, output_tokens=written)
        if sent > _SMALL_CONTEXT and usage.input_tokens < sent / 2:
            self._note(
                f"{model.name}: the server counted under half of a long prompt, so it may have "
                "dropped the question. Raise its context length (OLLAMA_CONTEXT_LENGTH)."
            )
        if "temperature" in reply.settings and reply.reasoning and "deepseek" in model.name.lower():
            self._note(f"{model.name}: DeepSeek ignores the temperature while it thinks.")
        self.calls += 1
        self._spend(model.cost(usage))
        return reply.model_copy(update={"model": model.name, "cost": model.cost(usage)})
