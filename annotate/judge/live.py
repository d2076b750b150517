"""Asking a judge's server about each turn that lacks a label."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from ethogram.annotate.judge.ledger import Ledger
from ethogram.annotate.judge.replies import Unusable
from ethogram.annotate.judge.requests import Request
from ethogram.core.loop import run_to_end
from ethogram.core.models.caller import Caller
from ethogram.core.models.faults import CallFailed
from ethogram.core.models.messages import Reply
from ethogram.core.nouns import counted
from ethogram.core.progress import progress
from ethogram.core.records import Label
from ethogram.core.result import Result

_TRIES = 3
_HOPELESS = 100
"""Turns with unusable replies after which a judge that has never labelled one is stopped."""


def ask_live(ledger: Ledger) -> Result:
    before = ledger.standing()
    caller = Caller(ledger.store)
    with progress("Judging", before.turns - before.judged) as advance:
        run_to_end(_Run(ledger, caller, advance, proven=before.judged > 0).finish())
    halted = [caller.halt.reason] if caller.halt.reason else []
    return Result([*caller.notes, f"The judge answered {counted(caller.calls, 'call')}."], halted)


class _Run:
    def __init__(
        self, ledger: Ledger, caller: Caller, advance: Callable[[int], None], proven: bool
    ) -> None:
        self._ledger, self._caller, self._advance = ledger, caller, advance
        self._in_flight: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._errors: dict[str, str] = {}
        self._proven = proven

    async def finish(self) -> None:
        # Spare workers keep the line full while others wait for a twin or for a retry.
        workers = 2 * self._ledger.judge.model.concurrency
        async with self._caller:
            await self._caller.each(self._ledger.missing(), self._settle, workers)

    async def _settle(self, request: Request) -> None:
        async with self._in_flight.setdefault(request.key, asyncio.Lock()):
            self._ledger.record(self._ledger.known(request) or await self._ask(request))
        self._advance(1)

    async def _ask(self, request: Request) -> Label:
        if request.key not in self._errors:
            try:
                return await self._insist(request)
            except (Unusable, CallFailed) as error:
                self._errors[request.key] = str(error)
        return request.failure(self._errors[request.key])

    async def _insist(self, request: Request) -> Label:
        judge = self._ledger.judge

        def usable(reply: Reply) -> bool:
            try:
                judge.label(request, reply)
            except Unusable:
                return False
            return True

        complaint = None
        for attempt in range(_TRIES):
            body = judge.body(request, complaint)
            reply = await self._caller.ask(judge.model, body, ("judge", attempt), usable)
            try:
                label = self._ledger.accept(request, reply)
            except Unusable as error:
                complaint = str(error)
            else:
                self._proven = True
                return label
        if not self._proven and len(self._errors) >= _HOPELESS:
            self._caller.halt.set(f"No reply for {_HOPELESS} turns was usable. Try another judge.")
        raise Unusable(complaint)
