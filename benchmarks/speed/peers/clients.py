"""Each peer makes one call a question, in the way that its own manual shows.

python clients.py PEER URL CALLS IN_FLIGHT LOG_FOLDER
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable

PEER, URL, LOGS = sys.argv[1], sys.argv[2], sys.argv[5]
CALLS, IN_FLIGHT = map(int, sys.argv[3:5])
SYSTEM = "Think step by step, and end with your answer."
QUESTIONS = [f"A shop has {n} pens and buys 1000 more. How many has it now?" for n in range(CALLS)]


def messages(question: str) -> list[dict[str, str]]:
    return [{"role": "system", "content": SYSTEM}, {"role": "user", "content": question}]


async def ask_all(ask: Callable[[str], Awaitable[object]]) -> None:
    left = iter(QUESTIONS)

    async def worker() -> None:
        for question in left:
            await ask(question)

    await asyncio.gather(*(worker() for _ in range(IN_FLIGHT)))


async def with_aiohttp() -> None:
    from aiohttp import ClientSession, TCPConnector

    async def ask(question: str) -> object:
        body = {"model": "m", "messages": messages(question)}
        async with session.post(f"{URL}/chat/completions", json=body) as reply:
            return await reply.json()

    async with ClientSession(connector=TCPConnector(limit=IN_FLIGHT)) as session:
        await ask_all(ask)


async def with_openai() -> None:
    from openai import AsyncOpenAI

    async with AsyncOpenAI(base_url=URL, api_key="none") as client:
        await ask_all(lambda q: client.chat.completions.create(model="m", messages=messages(q)))


async def with_autogen() -> None:
    from autogen_agentchat.agents import AssistantAgent
    from autogen_ext.models.openai import OpenAIChatCompletionClient

    abilities = ("vision", "function_calling", "json_output", "structured_output")
    info = dict.fromkeys(abilities, False) | {"family": "unknown"}
    client = OpenAIChatCompletionClient(model="m", base_url=URL, api_key="none", model_info=info)
    await ask_all(lambda q: AssistantAgent("solo", client, system_message=SYSTEM).run(task=q))
    await client.close()


def with_inspect() -> None:
    from inspect_ai import Task, eval
    from inspect_ai.dataset import Sample
    from inspect_ai.solver import generate, system_message

    task = Task(
        [Sample(question) for question in QUESTIONS], solver=[system_message(SYSTEM), generate()]
    )
    eval(
        task,
        model="openai-api/loopback/m",
        model_base_url=URL,
        model_args={"api_key": "none"},
        max_connections=IN_FLIGHT,
        log_dir=LOGS,
        display="none",
    )


if PEER == "Inspect":
    with_inspect()
else:
    asyncio.run({"aiohttp": with_aiohttp, "openai": with_openai, "AutoGen": with_autogen}[PEER]())
