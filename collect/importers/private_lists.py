"""Debates in the layout of Du et al. (2023): a private message list for each agent.

Each agent's replies are its turns. Its prompts quote its peers, which tells what it saw.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, TypeGuard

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
    source.run = source.path.stem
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
    exchanges, sent = [], []
    for message in messages:
        if message.get("role") == "assistant":
            exchanges.append(("\n\n".join(sent), plain(message.get("content"))))
            sent = []
        else:
            sent.append(plain(message.get("content")))
    return exchanges


@dataclass
class _Agent:
    name: str
    seen: set[int] = field(default_factory=set)
    answers: int = 0


def _conversation(lists: list[list[Message]]) -> list[Turn]:
    exchanges = [_exchanges(messages) for messages in lists]
    tasks = list(dict.fromkeys(own[0][0] for own in exchanges if own))
    turns = [Turn(speaker="user", text=task, kind="task", sees=[]) for task in tasks]
    agents = [_Agent(f"agent_{number}") for number in range(1, len(lists) + 1)]
    replies: dict[int, str] = {}
    for stage in zip_longest(*exchanges):
        start = len(turns)
        for agent, (prompt, reply) in ((a, e) for a, e in zip(agents, stage, strict=True) if e):
            opening = not agent.seen
            peers = {at: text for at, text in replies.items() if turns[at].speaker != agent.name}
            agent.seen |= {tasks.index(prompt)} if opening else _quoted(prompt, peers, agent, start)
            reviewing = not opening and pattern("records", "review").search(prompt[-400:])
            agent.answers += not reviewing
            step = "review" if reviewing else "answer"
            sees = sorted(agent.seen)
            agent.seen.add(len(turns))
            replies[len(turns)] = reply.strip()
            turns.append(
                spoken(agent.name, reply, role="peer", step=step, round=agent.answers, sees=sees)
            )
    return turns


def _quoted(prompt: str, peers: dict[int, str], agent: _Agent, stage_start: int) -> set[int]:
    """Each quotation counts once. Of equal replies, it is one that is finished and not yet seen."""

    def likelihood(at: int) -> tuple[int, bool, bool, int]:
        return -len(peers[at]), at >= stage_start, at in agent.seen, at

    found = set()
    for at in sorted(peers, key=likelihood):
        fenced = f"```{peers[at]}```"
        # A short reply such as "18" may also be part of the question or of the instructions.
        quote = fenced if len(peers[at]) < 20 and "```" in prompt else peers[at]
        if peers[at] and quote in prompt:
            found.add(at)
            prompt = prompt.replace(quote, "\0", 1)
    return found
