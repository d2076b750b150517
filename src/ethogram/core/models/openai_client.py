"""Any server that speaks OpenAI's chat completions."""

import openai

from ethogram.core.models.completions import read_completion
from ethogram.core.models.messages import Body, Reply
from ethogram.core.models.model import Model
from ethogram.core.models.sdk import connect, post


class OpenAIClient:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._client = connect(openai, openai.AsyncOpenAI, model, model.endpoint)

    async def send(self, body: Body) -> Reply:
        sent = {"model": self._model.name, **body}
        completion = await post(openai, self._client, self._model, "/chat/completions", sent)
        return read_completion(completion, sent)

    async def close(self) -> None:
        await self._client.close()
