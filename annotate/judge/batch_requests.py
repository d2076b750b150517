"""Writing a judge's requests as OpenAI batch files."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from ethogram.annotate.judge.ledger import Ledger
from ethogram.annotate.judge.requests import Judge, Request
from ethogram.core.atomic import replacing
from ethogram.core.models.fallbacks import FALLBACKS
from ethogram.core.nouns import counted
from ethogram.core.result import Result

MAX_REQUESTS = 50_000
MAX_BYTES = 200_000_000


def write_requests(ledger: Ledger, path: Path) -> Result:
    notes = []
    lines = (_line(ledger.judge, request) for request in ledger.to_ask())
    for part, numbered in groupby(_in_parts(lines), itemgetter(0)):
        target = path if part == 1 else path.with_stem(f"{path.stem}-{part}")
        with replacing(target) as draft, draft.open("wb") as file:
            written = sum(1 for _, line in numbered if file.write(line))
        notes.append(f"Wrote {counted(written, 'request')} to {target}.")
    if not notes:
        return Result([f"No request is left to make, so {path} was not written."])
    return Result([*notes, "Read the results with --read-batch, and the same --judge and --share."])


def _line(judge: Judge, request: Request) -> bytes:
    body = judge.body(request)
    # A batch cannot adapt as it runs, so it heeds what the server said of the one before.
    refusal = (request.earlier and request.earlier.error) or ""
    if fallback := next((f for f in FALLBACKS if f.answers(refusal, body)), None):
        body = fallback.apply(body)
    line = {
        "custom_id": request.key,
        "method": "POST",
        "url": "/v1/chat/completions",
        "body": {"model": judge.model.name, **body},
    }
    return f"{json.dumps(line)}\n".encode()


def _in_parts(lines: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    part, count, size = 1, 0, 0
    for line in lines:
        count, size = count + 1, size + len(line)
        if count > MAX_REQUESTS or size > MAX_BYTES:
            part, count, size = part + 1, 1, len(line)
        yield part, line
