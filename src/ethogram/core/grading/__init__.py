"""Grading answers against a gold, and filling in what an imported transcript leaves out."""

from ethogram.core.grading.completing import complete
from ethogram.core.grading.kinds import guess_kind
from ethogram.core.grading.marks import is_right, majority, normalise, read_turn

__all__ = ["complete", "guess_kind", "is_right", "majority", "normalise", "read_turn"]
