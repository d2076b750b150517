"""Running a plan. Each condition has workers of its own, so a slow model delays only its users."""

import asyncio
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from ethogram.collect.arms import Arm
from ethogram.collect.conversation import Conversation
from ethogram.collect.plan import Plan, models_of
from ethogram.core.errors import EthogramError
from ethogram.core.loop import run_to_end
from ethogram.core.models.caller import Caller
from ethogram.core.nouns import counted
from ethogram.core.progress import progress
from ethogram.core.records import Transcript
from ethogram.core.result import Result
from ethogram.core.store import Store, open_store


def collect(plan: Plan, folder: Path) -> Result:
    with open_store(folder, create=True) as store:
        store.put_conditions(arm.condition for arm in plan.arms)
        aside = store.keep_planned(c.id for arm in plan.arms for c in plan.conversations(arm))
        with progress("Collecting", plan.size * len(plan.arms)) as advance:
            run = _Run(plan, store, advance)
            run_to_end(run.all())
    result = run.summary()
    if aside:
        result.notes.append(
            f"Set aside: {counted(aside, 'transcript')} that the study file no longer calls for. "
            "Undoing the change brings them back, with no call."
        )
    if run.left:
        reason = run.caller.halt.reason
        raise EthogramError(f"{result}\nStopped: {reason}\nThe same command goes on from here.")
    return result


class _Run:
    def __init__(self, plan: Plan, store: Store, advance: Callable[[int], None]) -> None:
        self._plan, self._store, self._advance = plan, store, advance
        forbidden = ["temperature_out_of_range"] + ["no_temperature"] * plan.varies_temperature()
        self.caller = Caller(store, plan.file.keys.budget, forbidden)
        self._counts = {arm: Counter[str]() for arm in plan.arms}
        self._errors = Counter[str]()
        self.left = plan.size * len(plan.arms)

    async def all(self) -> None:
        async with self.caller:
            await self._arms(origin=None)

    async def _arms(self, origin: Arm | None) -> None:
        await asyncio.gather(*(self._arm(arm) for arm in self._plan.arms if arm.origin is origin))

    async def _arm(self, arm: Arm) -> None:
        # Twice the slots keeps them full while some conversations wait to try again.
        workers = min(2 * sum(model.concurrency for model in models_of([arm])), self._plan.size)
        await self.caller.each(self._plan.conversations(arm), self._one, workers)
        if not self.caller.halt.reason:
            await self._arms(origin=arm)

    async def _one(self, conversation: Conversation) -> None:
        transcript = conversation.stored(self._store)
        if transcript is None:
            forked = conversation.origin
            origin = self._store.transcript(forked.id) if forked else None
            transcript = await conversation.run(self.caller, origin)
            self._store.put_transcripts([transcript])
        self._count(self._counts[conversation.arm], transcript)
        self.left -= 1
        self._advance(1)
        await asyncio.sleep(0)  # Stored replies need no waiting, and Ctrl-C must get a turn.

    def _count(self, counts: Counter[str], transcript: Transcript) -> None:
        counts[transcript.status] += 1
        counts["graded"] += transcript.correct is not None
        counts["right"] += transcript.correct is True
        counts["flagged"] += transcript.debate is not None and transcript.debate.flagged
        for turn in transcript.turns[transcript.shared_turns :]:
            counts[turn.finish] += 1
            counts["untempered"] += "no_temperature" in str(turn.settings.get("fallbacks"))
            if turn.usage:
                counts["tokens"] += turn.usage.input_tokens + turn.usage.output_tokens
        if transcript.error:
            self._errors[transcript.error] += 1

    def summary(self) -> Result:
        lines = [_line(arm.name, counts) for arm, counts in self._counts.items()]
        total = sum(self._counts.values(), Counter[str]())
        planned = self._plan.size * len(self._plan.arms)
        done, calls = total["done"], counted(self.caller.calls, "new call")
        head = f"Done: {done:,} of {counted(planned, 'transcript')}, with {calls}."
        result = Result([head, *lines, *self.caller.notes])
        if total["cut_off"]:
            result.notes.append(
                f"The output limit cut off {counted(total['cut_off'], 'turn')}, and such a turn "
                "gives no answer. A higher max_tokens avoids that."
            )
        if total["untempered"]:
            result.notes.append(
                "The server refuses the study's temperature, and used its own for "
                f"{counted(total['untempered'], 'turn')}."
            )
        if total["failed"]:
            causes = "".join(f"\n  {n:,} × {error}" for error, n in self._errors.most_common(3))
            if len(self._errors) > 3:
                causes += f"\n  and {counted(len(self._errors) - 3, 'other message')}"
            result.problems.append(
                f"{counted(total['failed'], 'transcript')} failed (neither right nor wrong). "
                f"The same command tries them again.{causes}"
            )
        return result


def _line(name: str, counts: Counter[str]) -> str:
    parts = {
        "done": f"{counts['done']:,} done",
        "graded": f"{counts['right']:,} of {counts['graded']:,} right",
        "failed": f"{counts['failed']:,} failed",
        "flagged": f"{counts['flagged']:,} flagged for a person",
        "tokens": f"{counts['tokens']:,} tokens",
    }
    return f"  {name}: " + (", ".join(text for key, text in parts.items() if counts[key]) or "none")
