"""Writing a study's corpus, and the data card beside it."""

from ethogram.analyze.export.command import export_corpus
from ethogram.analyze.export.table import turn_table

__all__ = ["export_corpus", "turn_table"]
