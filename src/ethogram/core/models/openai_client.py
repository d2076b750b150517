"""Any server that speaks OpenAI's chat completions."""

import openai

from ethogram.core.models.completions import read_completion
from ethogram.core.models.messages import Body, Reply
from ethogram.core.models.model import Model
from ethogram.core.models.sdk import client_options, post


class OpenAIClient:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._client = openai.AsyncOpenAI(**client_options(openai, model))
        if not model.at_home:
            # The SDK reads these from the environment, and they are for OpenAI alone.
            self._client.organization = self._client.project = self._client.admin_api_key = None

    async def send(self, body: Body) -> Reply:
        sent = {"model": self._model.name, **body}
        completion = await post(openai, self._client, self._model, "/chat/completions", sent)
        return read_completion(completion, sent)

    async def close(self) -> None:
        await self._client.close()
