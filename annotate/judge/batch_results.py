"""Reading the results of an OpenAI batch, in any order and in any state."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ethogram.annotate.judge.ledger import Ledger
from ethogram.annotate.judge.replies import Unusable
from ethogram.annotate.judge.requests import Request
from ethogram.core.errors import InputError
from ethogram.core.files import check_size
from ethogram.core.models.completions import read_completion
from ethogram.core.models.faults import Fault, redacted
from ethogram.core.models.messages import Body, Reply
from ethogram.core.nouns import counted
from ethogram.core.records import Label, storable
from ethogram.core.result import Result

MAX_BYTES = 2_000_000_000
Outcome = Reply | str
"""A reply, or why there is none."""


class Results(NamedTuple):
    path: Path
    outcomes: dict[str, list[Outcome]]
    """By `custom_id`. Files that were joined may hold several tries."""
    torn: list[int]


def load_results(path: Path) -> Results:
    check_size(path, MAX_BYTES)
    results = Results(path, defaultdict(list), [])
    with path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    row = json.loads(line)
                    outcome = _outcome(row)
                    results.outcomes[str(row["custom_id"])].append(outcome)
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                results.torn.append(number)
    if not results.outcomes:
        raise InputError(
            f'{path} holds no batch results: JSON Lines in UTF-8, with a "custom_id" and a '
            '"response" on each line. Give the file that the batch put out, not its requests.'
        )
    return results


def _outcome(row: Body) -> Outcome:
    error = row.get("error") or row["response"]["body"].get("error")
    if error:
        said = str(error.get("message", error) if isinstance(error, dict) else error)
        return storable(redacted(said))
    if (status := str(row["response"].get("status_code", 200))) != "200":
        return f"HTTP {status}"
    try:
        reply = read_completion(row["response"]["body"], {})
    except Fault as fault:
        return fault.said
    return Reply(text=reply.text, finish=reply.finish)


def store_results(ledger: Ledger, results: Results) -> Result:
    """Takes every result that fits a turn, whether or not that turn is in the share."""
    matched = set()
    for request in ledger.requests(share=1):
        if outcomes := results.outcomes.get(request.key):
            matched.add(request.key)
            if not request.done:
                ledger.record(ledger.known(request) or _label(ledger, request, outcomes))
    cause = "another study, judge or codebook, or turns that have changed"
    if not matched:
        raise InputError(
            f"{results.path}: no custom_id fits a request, so the batch was written for {cause}. "
            "Give the same folder and --judge as when it was written, or write a new batch."
        )
    for request in ledger.missing():
        if label := ledger.known(request):
            ledger.record(label)
    notes = [f"Read {counted(len(matched), 'result')} from {results.path}."]
    if foreign := len(results.outcomes) - len(matched):
        notes.append(f"Skipped {counted(foreign, 'result')} for {cause}.")
    if torn := results.torn:
        notes.append(f"Skipped {counted(len(torn), 'unreadable line')}, from line {torn[0]}.")
    return Result(notes)


def _label(ledger: Ledger, request: Request, outcomes: Sequence[Outcome]) -> Label:
    for outcome in outcomes:
        try:
            if isinstance(outcome, Reply):
                return ledger.accept(request, outcome)
            error = outcome
        except Unusable as fault:
            error = str(fault)
    return request.failure(error)
