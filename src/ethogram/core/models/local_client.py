"""A Hugging Face chat model in this process. Calls that wait together run as one batch."""

import asyncio
import threading
from typing import Any

import torch
import transformers
from jinja2 import TemplateError

from ethogram.core.models.faults import Fault
from ethogram.core.models.messages import Body, Reply, make_reply
from ethogram.core.models.model import Model

_DEFAULTS = {"temperature": 1.0, "max_tokens": 512}
# transformers cannot load two models at once, and two that generate at once only share the cores.
_BUSY = threading.Lock()


class LocalClient:
    def __init__(self, model: Model) -> None:
        self._name = model.name
        self._tokenizer: Any = None
        self._network: Any = None
        self._turn = asyncio.Lock()
        self._waiting: list[tuple[list[int], Body, asyncio.Future[Reply]]] = []
        self._closed = False

    async def send(self, body: Body) -> Reply:
        if self._network is None:
            await asyncio.to_thread(self._load)
        # One generator serves a whole batch, so a seed for each call cannot be honoured.
        unsent = ("messages", "seed", "response_format")
        settings = _DEFAULTS | {key: value for key, value in body.items() if key not in unsent}
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._waiting.append((self._encode(body), settings, reply))
        async with self._turn:
            if not reply.done():
                await asyncio.sleep(0.05)  # Lets the calls that the last batch set free join.
                batch = [call for call in self._waiting if call[1] == settings]
                self._waiting = [call for call in self._waiting if call[1] != settings]
                prompts = [prompt for prompt, _, _ in batch]
                replies = await asyncio.to_thread(self._generate, prompts, settings)
                for (_, _, future), made in zip(batch, replies, strict=True):
                    future.set_result(made)
        return reply.result()

    async def close(self) -> None:
        self._closed = True

    def _load(self) -> None:
        with _BUSY:
            if self._network is not None:
                return
            transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call,unused-ignore]
            on_gpu = torch.cuda.is_available()
            try:
                tokenizer: Any = transformers.AutoTokenizer.from_pretrained(self._name)
                network: Any = transformers.AutoModelForCausalLM.from_pretrained(
                    self._name, dtype="auto" if on_gpu else torch.float32
                )
            except (OSError, ValueError) as error:
                fix = "Check the name on huggingface.co and the network, or name a model's folder."
                raise Fault("fatal", str(error), fix) from None
            if not tokenizer.chat_template:
                raise Fault("fatal", "it has no chat template", "Choose an instruct model.")
            tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
            self._tokenizer, self._network = tokenizer, network.to("cuda" if on_gpu else "cpu")

    def _encode(self, body: Body) -> list[int]:
        try:
            encoded = self._tokenizer.apply_chat_template(
                body["messages"], add_generation_prompt=True, return_dict=True
            )
        except TemplateError as error:
            raise Fault("refused", str(error)) from None
        prompt: list[int] = encoded["input_ids"]
        if len(prompt) >= getattr(self._network.config, "max_position_embeddings", float("inf")):
            raise Fault("too_long", f"a prompt of {len(prompt)} tokens is past the model's context")
        return prompt

    def _generate(self, prompts: list[list[int]], settings: Body) -> list[Reply]:
        options = dict(settings)
        limit, temperature = options.pop("max_tokens"), options.pop("temperature")
        sampling = {"temperature": temperature, "top_k": 0} if temperature else {}
        inputs = self._tokenizer.pad(
            {"input_ids": prompts}, padding_side="left", return_tensors="pt"
        ).to(self._network.device)
        try:
            with _BUSY:
                rows = self._network.generate(
                    **inputs,
                    **(sampling | options),
                    do_sample=bool(temperature),
                    max_new_tokens=limit,
                    pad_token_id=self._tokenizer.pad_token_id,
                    stopping_criteria=[lambda *_, **__: self._closed],
                )[:, inputs["input_ids"].shape[1] :].tolist()
        except (ValueError, RuntimeError) as error:
            raise Fault("fatal", str(error), "Check `extra`, or lower `concurrency`.") from None
        eos = self._network.generation_config.eos_token_id
        ends = {self._tokenizer.eos_token_id, *(eos if isinstance(eos, list) else [eos])}
        replies = []
        for prompt, row in zip(prompts, rows, strict=True):
            length = next((at for at, token in enumerate(row) if token in ends), len(row))
            text = self._tokenizer.decode(row[:length], skip_special_tokens=True)
            tokens = len(prompt), length
            ended = length < len(row)
            replies.append(
                make_reply(text, None, "complete" if ended else "cut_off", tokens, settings)
            )
        return replies
