"""What a server's complaint means for a run: wait, give up on the item, or stop."""

import re
import time
from email.utils import parsedate_to_datetime
from typing import Literal

from ethogram.core.models.model import Model

Kind = Literal["passing", "throttled", "refused", "filtered", "too_long", "doubtful", "fatal"]

_FILTERED = (
    r"content[_ ](filter|policy|management|exists risk)|data_?inspection|inappropriate content"
    r"|unsafe|flagged|敏感"
)
_TOO_LONG = r"context[_ ](length|size|window)|maximum context|prompt is too long|input length"
_NO_MODEL = r"model.{0,80}(not[_ ]found|not exist|no such)|(invalid|unknown|no such)[_ ]model"
_NO_CREDIT = (
    r"insufficient[_ ](balance|credit|funds)|credit balance|arrearage|account_overdue|余额不足|欠费"
)
_BAD_KEY = (
    r"(invalid|incorrect)[_ ](x-)?api[_ -]key|api key not valid|authentication[_ ](error|fail)"
)
_DASHSCOPE = r"aliyun|alibabacloud|allocated quota|token-limit|per minute"


class Fault(Exception):
    """One attempt's failure.

    A `doubtful` one gets two more tries and then stops the run, as a `fatal` one does at once.
    """

    def __init__(self, kind: Kind, said: str, fix: str = "", wait: float | None = None) -> None:
        super().__init__(said)
        self.kind, self.said, self.fix, self.wait = kind, said, fix, wait


class CallFailed(Exception):
    """A call gave nothing usable. It costs one item, while the rest go on."""


def classify(model: Model, status: int, text: str, retry_after: str | None = None) -> Fault:
    """Reads an error reply. Its status can be 200, where only the body says that it is one."""

    def says(pattern: str) -> bool:
        return re.search(pattern, text, re.IGNORECASE) is not None

    said = f"HTTP {status}: {text}"
    if status == 402 or says(_NO_CREDIT):
        return Fault("fatal", said, "Add credit to the account.")
    # On DashScope this code is a limit by the minute; on OpenAI the credit is spent.
    by_the_minute = retry_after or says(_DASHSCOPE) or "aliyuncs" in model.endpoint
    if says("insufficient_quota") and not by_the_minute:
        kind: Kind = "fatal" if model.at_home else "doubtful"
        return Fault(kind, said, "The quota is spent: add credit to the account.")
    if status == 429:
        return Fault("throttled", said, wait=_seconds(retry_after))
    if status < 500 and says(_FILTERED):
        return Fault("filtered", said)
    if status in (401, 403) or says(_BAD_KEY):
        variable = model.key_variable
        fix = (
            f"Check the key in {variable}." if variable else "Set api_key_env to a key's variable."
        )
        return Fault("fatal", said, fix)
    if status in (404, 405) or 300 <= status < 400 or (status < 500 and says(_NO_MODEL)):
        fix = f'Check that the server has "{model.name}", and base_url, which often ends in /v1.'
        return Fault("fatal", said, fix)
    if status == 413 or says(_TOO_LONG):
        return Fault("too_long", said)
    if 400 <= status < 500 and status not in (408, 409, 425):
        return Fault("refused", said)
    return Fault("passing", said, wait=_seconds(retry_after))


def redacted(said: str, key: str | None = None) -> str:
    """A server's complaint in one short line, without any key that it echoes, even in part."""
    said = re.sub(r"\bsk-[\w*.-]{6,}", "[key]", said.replace(key, "[key]") if key else said)
    return " ".join(said.split())[:400]


def _seconds(retry_after: str | None) -> float | None:
    """`Retry-After` is a number of seconds or a date."""
    if retry_after and re.fullmatch(r"\d+(\.\d+)?", retry_after.strip()):
        return float(retry_after)
    try:
        return max(0.0, parsedate_to_datetime(retry_after or "").timestamp() - time.time())
    except (ValueError, OverflowError):
        return None
