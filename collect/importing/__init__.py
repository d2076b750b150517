"""Reading transcripts made elsewhere. The formats themselves are in `collect.importers`."""

from ethogram.collect.importing.command import import_logs

__all__ = ["import_logs"]
