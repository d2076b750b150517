"""A model entry: where a model is served, and how to call it."""

import json
import os
import re
from difflib import get_close_matches
from importlib.util import find_spec
from typing import Literal
from urllib.parse import urlsplit

from pydantic import Field, JsonValue, field_validator

from ethogram.core.records import Record, Usage

_HOME = {
    "openai": ("https://api.openai.com/v1", "OPENAI_API_KEY"),
    "anthropic": ("https://api.anthropic.com", "ANTHROPIC_API_KEY"),
    "local": ("local", None),
}
_NEEDS = {"anthropic": ["anthropic"], "local": ["transformers", "torch"]}
_OURS = {"model", "messages", "stream", "n", "temperature", "max_tokens", "seed"}


class Model(Record):
    name: str = Field(min_length=1)
    provider: Literal["openai", "anthropic", "local"] = "openai"
    base_url: str | None = None
    api_key_env: str | None = None
    temperature: float | None = Field(None, ge=0, le=2)
    max_tokens: int | None = Field(None, ge=1)
    extra: dict[str, JsonValue] = Field(default_factory=dict)
    concurrency: int = Field(8, ge=1, le=1000)
    requests_per_minute: float | None = Field(None, gt=0)
    timeout: float = Field(600, gt=0, le=1_000_000)
    retries: int = Field(7, ge=0)
    input_price: float | None = Field(None, ge=0)
    output_price: float | None = Field(None, ge=0)

    @field_validator("base_url")
    @classmethod
    def _plain_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url.strip())
        if parts.username or parts.password or parts.query:
            raise ValueError("keep keys out of the address; name their variable in api_key_env.")
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError('write a whole address, such as "http://127.0.0.1:11434/v1".')
        return parts.geturl().rstrip("/").removesuffix("/chat/completions")

    @field_validator("api_key_env")
    @classmethod
    def _name_and_not_key(cls, name: str | None) -> str | None:
        looks_secret = name and len(name) > 24 and name != name.upper() and re.search(r"\d", name)
        if name is not None and (looks_secret or not re.fullmatch(r"[A-Za-z_]\w*", name)):
            raise ValueError('give the name of the variable, such as "MY_KEY", and not the key.')
        return name

    @field_validator("extra")
    @classmethod
    def _not_ours(cls, extra: dict[str, JsonValue]) -> dict[str, JsonValue]:
        if taken := sorted(_OURS & set(extra)):
            raise ValueError(f'"{taken[0]}" is set by ethogram or by a key of its own. Remove it.')
        written = json.dumps(extra)
        if re.search(r'(?i)(api.?key|authorization|secret|access.?token)":', written):
            raise ValueError("these fields are stored. Name a key's variable in api_key_env.")
        if re.search(r"[:,\[] ?(NaN|-?Infinity)", written):
            raise ValueError("JSON has no nan or inf. Give a finite number.")
        return extra

    @property
    def endpoint(self) -> str:
        return self.base_url or _HOME[self.provider][0]

    @property
    def at_home(self) -> bool:
        """Whether this is the provider's own service, the only host that gets its key unasked."""
        here, home = urlsplit(self.endpoint), urlsplit(_HOME[self.provider][0])
        return (here.scheme, here.hostname) == (home.scheme, home.hostname)

    @property
    def key_variable(self) -> str | None:
        return self.api_key_env or (_HOME[self.provider][1] if self.at_home else None)

    def key(self) -> str | None:
        return os.environ.get(self.key_variable or "", "").strip() or None

    @property
    def identity(self) -> tuple[object, ...]:
        """All that shapes a reply. Pace, prices and keys can change without new calls."""
        return self.endpoint, self.name, self.temperature, self.max_tokens, self.extra

    @property
    def priced(self) -> bool:
        return self.input_price is not None and self.output_price is not None

    def cost(self, usage: Usage) -> float:
        """Prices are for a million tokens."""
        sent = usage.input_tokens * (self.input_price or 0)
        return (sent + usage.output_tokens * (self.output_price or 0)) / 1e6

    def unready(self) -> tuple[str, str] | None:
        """The setting that this machine cannot yet honour, and the fix."""
        if not all(find_spec(package) for package in _NEEDS.get(self.provider, [])):
            extra = f'pip install ".[{self.provider}]"'
            return "provider", f"this provider needs an extra. In ethogram's folder, run: {extra}"
        key, variable = self.key(), self.key_variable
        if variable and not key:
            others = [name for name in os.environ if name != variable]
            near = get_close_matches(variable.upper(), others, n=1, cutoff=0.75)
            hint = f'Did you mean "{near[0]}"? Otherwise' if near else "To go on,"
            return "api_key_env", f"the variable {variable} is not set. {hint} put the key in it."
        if key and not (key.isascii() and key.isprintable()):
            return "api_key_env", f"{variable} holds characters that no key has. Copy it again."
        return None
