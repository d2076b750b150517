"""The part of a reply in which its speaker may be ruling."""

import re

from ethogram.core.answers.markup import Reply
from ethogram.core.wordlists import Words

WORDS = Words("voice", "verdicts")
MOST_CUES = 40
"""Ruling words weighed at each end of a reply. Only one that is stuck in a loop has more."""

_QUOTATION = re.compile(r'"[^"\n]{0,300}"|`[^`\n]{1,80}`|^>.*', re.MULTILINE)
_INTRODUCED = WORDS.compile(
    r"""(?:(?:{label}|{winner}|answer|答案|回答)"?(?: is|是|为)?[ :=]{0,3}|[{,]\s{0,9}|\A|\n)\Z"""
)
_SHOUTED = re.compile(r"\A(\W{0,5}(?:(?:IN)?CORRECT|APPROVED?|REJECT(?:ED)?)) (?=[A-Z][a-z])")
_UNREAL = WORDS.compile(
    "{supposing}|{instructing}|{reporting}(?<!answer)(?<!solution)(?<!response)(?<!result)(?<!答案)(?<!回答)(?<!结果)"
)
_TURNING = WORDS.compile(r"\bbut\b|\bhowever\b|但|不过|然而|;")


def unquoted(reply: Reply) -> str:
    """The folded text without quotations, but for those that are the ruling itself, as in JSON."""
    text = reply.folded
    if shouted := _SHOUTED.match(reply.text):
        text = f"{text[: shouted.end(1)]}.{text[shouted.end(1) :]}"

    def keep(quote: re.Match[str]) -> str:
        own = _INTRODUCED.search(text, max(0, quote.start() - 30), quote.start())
        whole = len(quote[0]) == len(text)
        return quote[0].strip('"`>') if whole or (own and quote[0][0] != ">") else "□"

    return _QUOTATION.sub(keep, text)


def asserted(before: str, after: str) -> bool:
    """Whether what stands between these two parts of a sentence is meant, here and now."""
    asked = after.rstrip("\"') ").endswith("?") and not re.search("[,，:;]", after)
    return not asked and not _UNREAL.search(_TURNING.split(before)[-1])
