"""Telling a model's hidden reasoning from what it says, where both come in one text."""

import re
from itertools import pairwise

from ethogram.core.records import Span

_TAG = re.compile(r"<(/?)(?:think|thinking|thought|reasoning)>", re.IGNORECASE)


def reasoning_spans(text: str) -> list[Span]:
    """Where the reasoning is, tags included.

    A chat template may supply the opening tag, and an output limit may cut off the closing one.
    """
    spans: list[Span] = []
    opened = None
    for tag in _TAG.finditer(text):
        if not tag[1]:
            opened = tag.start() if opened is None else opened
        elif opened is not None or not spans:
            spans.append((opened or 0, tag.end()))
            opened = None
    return spans if opened is None else [*spans, (opened, len(text))]


def split_reasoning(text: str) -> tuple[str, str | None]:
    """What is said, and the reasoning if there is any.

    >>> split_reasoning("maybe 5</think>It is 6.")
    ('It is 6.', 'maybe 5')
    """
    spans = reasoning_spans(text)
    if not spans:
        return text, None
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    pieces = [text[start:end] for start, end in pairwise(edges)]
    hidden = "\n".join(_TAG.sub("", piece).strip() for piece in pieces[1::2])
    return "".join(pieces[::2]).strip(), hidden.strip() or None
