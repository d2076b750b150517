"""Words, from spaCy for English and jieba for Chinese. Each loads when it is first needed."""

import logging
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache

from platformdirs import user_cache_path

_HAN_RUN = re.compile("([\u3400-\u9fff]+)")


@lru_cache(maxsize=20_000)
def words(text: str) -> tuple[str, ...]:
    """The words of a short stretch of folded text, in either language or both.

    >>> words("i can't 申请")
    ('i', 'can', 'not', '申请')
    """
    found: list[str] = []
    for place, run in enumerate(_HAN_RUN.split(text)):
        if place % 2:
            found.extend(_chinese()(run))
        elif re.search("[a-z]{2}", run):
            found.extend(_english()(run.strip()))
        else:
            found.extend(run.split())
    return tuple(found)


@cache
def _english() -> Callable[[str], Iterator[str]]:
    with warnings.catch_warnings(action="ignore"):
        import spacy

    tokenizer = spacy.blank("en").tokenizer
    return lambda text: (token.norm_ for token in tokenizer(text))


@cache
def _chinese() -> Callable[[str], Iterator[str]]:
    with warnings.catch_warnings(action="ignore"):
        import jieba

    jieba.setLogLevel(logging.CRITICAL)
    tokenizer = jieba.Tokenizer()
    # By default jieba unmarshals its cache from the shared temporary folder, where anyone writes.
    folder = user_cache_path("ethogram")
    with suppress(OSError):  # Without the folder, jieba builds its dictionary on each run.
        folder.mkdir(parents=True, exist_ok=True)
    tokenizer.tmp_dir = str(folder)
    return lambda text: tokenizer.cut(text, HMM=False)
