"""The errors that reach users. Each message names the file, the place and the fix."""

from collections.abc import Iterable
from difflib import get_close_matches


class EthogramError(Exception):
    """Work stopped. What was done is stored, and the message says how to go on."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows in place of a traceback."""
        return [f"{type(self).__name__}: {self}"]


class InputError(EthogramError, ValueError):
    """A file, option or setting is wrong, and nothing was changed because of it."""


def suggest(name: str, valid: Iterable[str]) -> str:
    """The fix for an unknown name: the nearest valid one, or else all of them.

    >>> suggest("gsm8", ["gsm8k", "mgsm"])
    'Did you mean "gsm8k"?'
    """
    by_folded = {choice.casefold(): choice for choice in valid}
    if near := get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.6):
        return f'Did you mean "{by_folded[near[0]]}"?'
    return f"Choose from: {', '.join(by_folded.values())}." if by_folded else "There are none yet."
