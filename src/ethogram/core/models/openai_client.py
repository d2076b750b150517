"""Any server that speaks OpenAI's chat completions."""

import openai

from ethogram.core.models.completions import read_completion
from ethogram.core.models.messages import Body, Reply
from ethogram.core.models.model import Model
from ethogram.core.models.sdk import Route


class OpenAIClient:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._route = Route(openai, openai.AsyncOpenAI, model, model.endpoint, "chat/completions")

    async def send(self, body: Body) -> Reply:
        sent = {"model": self._model.name, **body}
        return read_completion(await self._route.post(sent), sent)

    async def close(self) -> None:
        await self._route.close()
