"""Reading a free-text answer."""

import re
from functools import lru_cache

from ethogram.core.answers.lexicon import WORDS
from ethogram.core.answers.markup import Reply, plain
from ethogram.core.spelling import fold

_GIVING = WORDS.compile("{giving}")
_EXPLANATION = WORDS.compile("{explanation}")
_LEAD = WORDS.compile(
    r"(?:[\s:*$>#]"
    r"|(?:it's|it is|still|indeed|therefore|also|simply|clearly|the (?:word|string))\b,?)*+"
)
_REMARK = WORDS.compile("{remark}")
_QUOTED = re.compile(r"""["`⟦《]([^"`⟧》\n]{1,200})["`⟧》]|(?<!\w)'([^'\n]{1,200})'(?!\w)""")
_SPELLED = re.compile(
    r"""[a-z](?:["']?(?: ?[-,，、+] ?|[ .])["']?[a-z](?![a-z'])){1,60}""", re.IGNORECASE
)
_PIECE = re.compile(r"[a-z\d']+|[一-鿿]{1,2}", re.IGNORECASE)
_UNSPOKEN = re.compile(r"^(?:the|an?) |(?!(?<=\d)[./:]\d|-\d)[^\w+#]")
_SHORT = 5
"""Words. A longer stretch is a sentence about the answer, and not the answer itself."""


def opening(text: str, reply: Reply) -> str | None:
    lead = _LEAD.match(fold(text))
    text = text[lead.end() if lead else 0 :]
    if spelled := _SPELLED.match(text.lstrip("\"'")):
        rest = text.lstrip("\"'")[spelled.end() :]
        if not rest.strip("\"'") or _EXPLANATION.match(rest.lstrip("\"'")):
            return _tidy(spelled[0])
    if quoted := _QUOTED.match(text):
        return (
            _last_quoted(text)
            if re.match(r" ?\+", text[quoted.end() :])
            else _last_quoted(quoted[0])
        )
    if _REMARK.match(fold(text)):
        return None
    end = _EXPLANATION.search(fold(text))
    phrase = text[: end.start()] if end else text
    return _tidy(phrase) if _is_short(phrase) else closing(text, reply) or _tidy(phrase)


def closing(text: str, reply: Reply) -> str | None:
    bold = [word for word in map(plain, reply.bold[-1:]) if word in text and ":" not in word]
    if bold and len(bold[0]) > 1 and _is_short(bold[0]):
        return _tidy(bold[0])
    verbs = list(_GIVING.finditer(fold(text)))
    after = text[verbs[-1].end() :] if verbs else text
    quoted = _last_quoted(after)
    if quoted and (verbs or quoted not in reply.question.lower()):
        return quoted
    end = _EXPLANATION.search(fold(after))
    phrase = after[: end.start()] if end else after
    alone = text.strip() == reply.text or len(_PIECE.findall(text)) == 1
    if (verbs or alone) and not _REMARK.match(fold(phrase).strip()):
        return _tidy(phrase) if _is_short(_tidy(phrase) or "") else None
    return None


@lru_cache(maxsize=256)
def comparable(answer: str) -> str:
    """What two spellings of one answer share, whatever their script, article and punctuation.

    >>> comparable("The Eiffel-Tower"), comparable("臺北"), comparable("-0.5")
    ('eiffeltower', '台北', '-0.5')
    """
    return _UNSPOKEN.sub("", fold(answer)) or answer


def _is_short(phrase: str) -> bool:
    return len(_PIECE.findall(phrase)) <= _SHORT


def _last_quoted(text: str) -> str | None:
    quoted = _QUOTED.findall(text)
    return _tidy("".join(quoted[-1])) if quoted else None


def _tidy(text: str) -> str | None:
    """In lower case, without the punctuation round it or between its letters."""
    text = " ".join(text.strip(" \n\t.。,，:;!?\"'`*$⟦⟧《》【】[]…").lower().split())
    if _SPELLED.fullmatch(text):
        return re.sub("[^a-z]", "", text)
    return text if any(map(str.isalnum, text)) else None
