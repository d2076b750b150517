"""Debates in the layout of Du et al. (2023): a private message list for each agent.

Each agent's replies are its turns. Its prompts quote its peers, which tells what it saw.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple, TypeGuard

from ethogram.collect.importing.chat import Message, is_chat
from ethogram.collect.importing.facts import facts, gold_of, plain
from ethogram.collect.importing.kinds import spoken
from ethogram.collect.importing.source import Source
from ethogram.collect.importing.words import names, pattern
from ethogram.core.exchange import Entry
from ethogram.core.records import Turn


def read(content: object, source: Source) -> Iterator[Entry] | None:
    match content:
        case dict() if key := next(
            (key for key in names("records")["agents"] if _are_lists(content.get(key))), None
        ):
            debates = [(content[key], facts(content))]
        case dict() if _is_pair(next(iter(content.values()), None)):
            debates = [(pair, {"question": question}) for question, pair in content.items()]
        case list() if _is_pair(content) or _share_a_debate(content):
            debates = [(content, {})]
        case _:
            return None
    source.run = source.fallback if source.named else source.path.stem
    return _entries(debates, source)


def _are_lists(value: object) -> TypeGuard[list[list[Message]]]:
    return isinstance(value, list) and bool(value) and all(map(is_chat, value))


def _is_pair(value: object) -> bool:
    """The agents' lists and then the gold."""
    if not isinstance(value, list) or len(value) < 2:
        return False
    return _are_lists(value[0]) and not _are_lists(value[1])


def _share_a_debate(value: object) -> bool:
    """Bare lists may as well be separate chats, unless one quotes another."""
    if not _are_lists(value) or len(value) < 2:
        return False
    own, *peers = (_exchanges(messages) for messages in value[:10])
    prompts = [prompt for prompt, _ in own[1:]]
    return any(len(said) > 10 and said in p for peer in peers for _, said in peer for p in prompts)


def _entries(debates: list[tuple[Any, dict[str, Any]]], source: Source) -> Iterator[Entry]:
    for number, (lists, known) in enumerate(debates, 1):
        with source.reading(f"{source.path}, debate {number}"):
            if _is_pair(lists):
                lists, known = lists[0], known | {"gold": gold_of(lists[1])}
            yield Entry(turns=_conversation(lists), **known)


def _exchanges(messages: list[Message]) -> list[tuple[str, str]]:
    """Each reply with what the agent was sent before it."""
    exchanges = []
    sent: list[str] = []
    for message in messages:
        if message.get("role") == "assistant":
            exchanges.append(("\n\n".join(sent), plain(message.get("content"))))
            sent = []
        else:
            sent.append(plain(message.get("content")))
    return exchanges


class _Reply(NamedTuple):
    speaker: str
    text: str
    stage: int
    quotes: set[str]
    """The peers whom its prompt quoted."""


def _conversation(lists: list[list[Message]]) -> list[Turn]:
    exchanges = [_exchanges(messages) for messages in lists]
    tasks = list(dict.fromkeys(own[0][0] for own in exchanges if own))
    turns = [Turn(speaker="user", text=task, kind="task", sees=[]) for task in tasks]
    replies: dict[int, _Reply] = {}
    seen: defaultdict[str, set[int]] = defaultdict(set)
    rounds: Counter[str] = Counter()
    for stage, said in enumerate(zip_longest(*exchanges)):
        for name, (prompt, text) in ((f"agent_{n}", e) for n, e in enumerate(said, 1) if e):
            quoted = _quoted(prompt, replies, name, stage, seen[name]) if stage else set()
            seen[name] |= quoted if stage else {tasks.index(prompt)}
            reviews = stage and pattern("records", "review").search(prompt[-400:])
            rounds[name] += not reviews
            step, sees = "review" if reviews else "answer", sorted(seen[name])
            seen[name].add(len(turns))
            peers = {replies[at].speaker for at in quoted}
            replies[len(turns)] = _Reply(name, text.strip(), stage, peers)
            turns.append(spoken(name, text, role="peer", step=step, round=rounds[name], sees=sees))
    return turns


def _quoted(
    prompt: str, replies: dict[int, _Reply], reader: str, stage: int, seen: set[int]
) -> set[int]:
    """Each quotation counts once. Of equal replies it is one that is new, and about the reader."""

    def doubt(at: int) -> tuple[int, bool, bool, bool]:
        reply = replies[at]
        return -len(reply.text), reply.stage == stage, at in seen, reader not in reply.quotes

    found = set()
    for at in sorted((at for at in replies if replies[at].speaker != reader), key=doubt):
        text = replies[at].text
        # A short reply such as "18" may also be part of the question or of the instructions.
        quote = next((q for q in (f"```{text}```", text) if q in prompt), None)
        if text and quote and (quote != text or len(text) > 3 or "```" not in prompt):
            found.add(at)
            prompt = prompt.replace(quote, "\0", 1)
    return found
