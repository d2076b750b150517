"""Reading a judge's reply: liberal about its form, strict about whether it answers."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from pydantic import AliasChoices, BaseModel, Field, TypeAdapter, ValidationError

from ethogram.annotate.judge.evidence import Quotable
from ethogram.core.codebook import Codebook
from ethogram.core.models.messages import Reply
from ethogram.core.records import Span

_OPENING = re.compile(r'\{\s*"|\[\s*\{')
_MOST_OPENINGS = 200
_DECODER = json.JSONDecoder(
    object_pairs_hook=lambda pairs: {key.casefold(): value for key, value in pairs},
    strict=False,  # Models put raw line breaks in their quotes.
)


class Unusable(Exception):
    """Says what is wrong with a reply, to the user and to the judge. It never quotes the reply."""


class _Entry(BaseModel):
    act: str = Field(validation_alias=AliasChoices("act", "name", "label"))
    quote: str | list[str] | None = Field(
        None, validation_alias=AliasChoices("quote", "quotes", "evidence")
    )
    present: bool = Field(True, validation_alias=AliasChoices("present", "value"))


_ENTRIES = TypeAdapter(list[_Entry])


def read_reply(reply: Reply, codebook: Codebook, turn: Quotable) -> dict[str, list[Span]]:
    """The acts that the turn shows, each with its evidence. Raises `Unusable`."""
    if reply.finish != "complete":
        raise Unusable(f"the reply was {reply.finish.replace('_', ' ')}")
    names = {act.zh: name for name, act in codebook.acts.items() if act.zh}
    names |= {name.casefold(): name for name in codebook.acts}
    evidence: dict[str, set[Span]] = {}
    for entry in _entries(reply.text):
        act = names.get(entry.act.strip().casefold())
        if act is None:
            raise Unusable("the reply names an act that is not in the list")
        if entry.present:
            quotes = [entry.quote] if isinstance(entry.quote, str) else entry.quote or []
            evidence.setdefault(act, set()).update(*map(turn.find, quotes))
    if not all(evidence.values()):
        raise Unusable("the reply gives an act with no quote that is in the turn")
    return {act: sorted(spans) for act, spans in evidence.items()}


def _entries(text: str) -> list[_Entry]:
    """The last answer that names an act. An empty one counts only where it stands alone."""
    answers = list(_answers(text))
    if full := [answer for answer in answers if answer]:
        return full[-1]
    if len(answers) != len(re.findall(r"""acts["']\s*:""", text, re.IGNORECASE)) or not answers:
        raise Unusable('the reply holds no JSON object with a list of "acts"')
    if re.search(r"""["'](act|error|refusal)["']\s*:\s*["'{]""", text):
        raise Unusable('the reply has an empty list of "acts", but also says otherwise')
    return []


def _answers(text: str) -> Iterator[list[_Entry]]:
    for value in _values(text):
        if isinstance(value, dict):
            value = value.get("acts")
        if isinstance(value, dict) and value:
            value = [{"act": act, "quote": q, "present": bool(q)} for act, q in value.items()]
        with suppress(ValidationError):
            yield _ENTRIES.validate_python(value)


def _values(text: str) -> Iterator[object]:
    """Each outermost JSON object or list of objects in a text."""
    end = 0
    for opening in islice(_OPENING.finditer(text), _MOST_OPENINGS):
        if opening.start() >= end:
            with suppress(ValueError, RecursionError):
                value, end = _DECODER.raw_decode(text, opening.start())
                yield value
