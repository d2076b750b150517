"""A reply without its hidden reasoning, code, Markdown and LaTeX."""

import re
from typing import NamedTuple

from ethogram.core.reasoning import split_reasoning
from ethogram.core.spelling import fold, narrow

LIMIT = 20_000
"""Characters read at each end of a reply. An answer is not stated in the middle of a longer one."""
CODE = "⌨"
"""Stands where a block of code was."""

_CODE = re.compile(
    r"```(?!(?:json|text|plaintext|markdown|latex|math)\b)[a-z+]+\n.*?(?:```|\Z)", re.S
)
_BOLD = re.compile(r"\*\*([^*\n]{1,80})\*\*")
_HEADING_START = re.compile(r"\n[ \t]*(?:#+|\d{1,2}[.)、])[ \t]*\Z")
_SUPERSCRIPT = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
# Each rewrite runs only where its first string occurs, which spares plain text nearly all of them.
_REWRITES = [
    (needle, re.compile(pattern), replacement)
    for needle, pattern, replacement in [
        ("\x08oxed", "\x08oxed", r"\\boxed"),  # JSON read the backslash as an escape.
        ("\x0crac", "\x0crac", r"\\frac"),
        ("<<", r"<<[^<>\n]{0,80}>>", ""),  # GSM8K's calculator notes.
        ("</", r"<(?:final_)?answer>\s*([^<>]{1,200}?)\s*</(?:final_)?answer>", r"⟦\1⟧"),
        ("\\", r"\\(?:[()\[\]!]|left\b|right\b|displaystyle|(?<=\d\\)[, ](?=\d{3}))", ""),
        ("{,}", r"\{,\}", ","),
        ("\\", r"\\(?:text[a-z]{0,2}|math[a-z]{2,3}|mbox|boldsymbol) ?\{([^{}]{0,200})\}", r"\1"),
        ("^", r"\^\{?\\circ\}?", "°"),
        ("^", r"\^\{(-?\d+)\}", r"^\1"),
        ("\\sqrt", r"\\sqrt ?\{([^{}]{0,40})\}", r"√\1"),
        ("frac", r"(?<=\d)(?=\\[dt]?frac)", " "),
        (
            "frac",
            r"\\[dt]?frac ?(?:\{ ?(-?[\d.,]+) ?\}|(\d)) ?(?:\{ ?(-?[\d.,]+) ?\}|(\d))",
            r"\1\2/\3\4",
        ),
        ("frac", r"\\[dt]?frac ?\{([^{}]{0,80})\} ?\{([^{}]{0,80})\}", r"(\1)/(\2)"),
        ("box", r"(?:\\boxed|boxed|\\fbox) ?\{((?:[^{}]|\{[^{}]{0,80}\}){0,300})\}", r"⟦\1⟧"),
        ("\\", r"\\(?:times|cdot)", "×"),
        ("\\ne", r"\\neq?\b", "≠"),
        ("\\div", r"\\div", "÷"),
        ("\\approx", r"\\approx", "≈"),
        ("\\pi", r"\\pi", "π"),
        ("\\", r"\\(?:[,;: ]|q?quad)", " "),
        ("\\", r"\\(?=[$%#&])", ""),
        ("**", r" \*\* (?<=\d \*\* )(?=\d)", "^"),
        ("**", r"\*\*+", ""),
        ("*", r"\*(?<![\w)]\*)([^\s*](?:[^*\n]{0,60}[^\s*])?)\*(?![\d(])", r"\1"),
        ("__", r"__+", ""),
        ("~~", r"~~[^~\n]{1,80}~~", ""),
        ("  ", r"  +", " "),
        ("\n", r"\n ?(?:#+ )?\(?\d{1,2}[.)、](?: (?=\S)|(?=[一-鿿]))", "\n- "),  # Numbered lists.
    ]
]


class Reply(NamedTuple):
    text: str
    """What was boxed stands between ⟦ and ⟧."""
    folded: str
    """The same, for matching words: an offset in one holds in the other."""
    bold: list[str]
    stressed: list[str]
    """Those of the last three in `bold` that are no heading."""
    question: str
    """What was asked, where that is known."""


def plain(text: str) -> str:
    r"""The text as it would be read aloud.

    >>> plain(r"**So** \(\boxed{2\frac{1}{2}\text{ m}}\)")
    'So ⟦2 1/2 m⟧'
    """
    text = narrow(text)
    if not text.isascii():
        text = _SUPERSCRIPT.sub(lambda raised: "^" + raised[0].translate(_RAISED), text)
    for needle, pattern, replacement in _REWRITES:
        if needle in text:
            text = pattern.sub(replacement, text)
    return text


def reply_of(text: str, question: str = "") -> Reply:
    said = _CODE.sub(f"\n{CODE}\n", split_reasoning(text)[0])
    if len(said) > 2 * LIMIT:
        said = f"{said[:LIMIT]}…{said[-LIMIT:]}"
    bold = list(_BOLD.finditer(f"\n{said}"))
    stressed = [found[1] for found in bold[-3:] if not _is_heading(found)]
    said = plain(f"\n{said}").strip()
    return Reply(said, fold(said), [found[1] for found in bold], stressed, question[-LIMIT:])


def _is_heading(bold: re.Match[str]) -> bool:
    text, after = bold.string, bold.string[bold.end() : bold.end() + 1]
    if (bold[1] + after.strip()).endswith((":", "：")):
        return True
    opens = _HEADING_START.search(text, max(bold.start() - 20, 0), bold.start())
    return bool(opens) and after.isspace()
