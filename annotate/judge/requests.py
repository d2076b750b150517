"""One judge, and what it is asked about each turn."""

from collections.abc import Iterator
from typing import NamedTuple

from ethogram.annotate.judge.context import HISTORY_TOKENS, TURN_TOKENS, Context
from ethogram.annotate.judge.evidence import Quotable
from ethogram.annotate.judge.prompt import instructions, reply_format
from ethogram.annotate.judge.replies import read_reply
from ethogram.core.blinding import Blind
from ethogram.core.codebook import Codebook
from ethogram.core.models.messages import Body, Reply
from ethogram.core.models.model import Model
from ethogram.core.records import Label, Labeller, Transcript, digest


class Request(NamedTuple):
    transcript: str
    turn: int
    text: str | None
    """What follows the shared instructions. None where the turn is empty."""
    key: str
    """The same for the same text and judge, whichever transcript it is from."""
    quotable: Quotable
    earlier: Label | None
    """What this judge has already made of the turn."""

    @property
    def done(self) -> bool:
        return self.earlier is not None and self.earlier.error is None

    def failure(self, error: str) -> Label:
        return Label(transcript=self.transcript, turn=self.turn, error=error)


class Judge:
    def __init__(self, model: Model, codebook: Codebook) -> None:
        self.model, self._codebook = model, codebook
        self.instructions = instructions(codebook)
        self._settings: Body = {
            "temperature": model.temperature or 0,
            **({"max_tokens": model.max_tokens} if model.max_tokens else {}),
            "response_format": reply_format(list(codebook.acts)),
            **model.extra,
        }
        # The server's address is left out, so that a batch and live calls complete each other.
        version = digest(model.name, self._settings, self.instructions, HISTORY_TOKENS, TURN_TOKENS)
        self.labeller = Labeller(
            name=f"judge:{model.name}",
            kind="judge",
            version=version[:12],
            codebook=codebook.version,
            model=model.name,
        )

    def requests(
        self, transcript: Transcript, labels: dict[int, Label], conditions: frozenset[str]
    ) -> Iterator[Request]:
        blind = Blind(transcript, conditions)
        context = Context(transcript, blind)
        for number, turn in enumerate(transcript.turns):
            if turn.counts:
                text = context.of(number)
                key = digest(self.labeller.version, text)
                quotable = Quotable(turn.text, blind)
                yield Request(transcript.id, number, text, key, quotable, labels.get(number))

    def body(self, request: Request, complaint: str | None = None) -> Body:
        """At temperature 0 the same request gets the same reply, so a retry says what was wrong."""
        again = f"\n\nAn earlier try failed: {complaint}. Reply as instructed." if complaint else ""
        messages = [
            {"role": "system", "content": self.instructions},
            {"role": "user", "content": f"{request.text}{again}"},
        ]
        return {"messages": messages, **self._settings}

    def label(self, request: Request, reply: Reply | None) -> Label:
        """An empty turn needs no reply. Raises `Unusable`."""
        evidence = read_reply(reply, self._codebook, request.quotable) if reply else {}
        values = {act: act in evidence for act in self._codebook.acts}
        return Label(
            transcript=request.transcript, turn=request.turn, values=values, evidence=evidence
        )
