"""The built-in labeller."""

from ethogram.annotate.rules import Rules


class Builtin(Rules):
    version = "0"
