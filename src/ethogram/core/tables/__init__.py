"""Users' tables: CSV, TSV, xlsx and Parquet, read as typed and written so that text stays text."""

from ethogram.core.tables.reading import Row, name_key, read_table
from ethogram.core.tables.writing import ENDINGS, write_frame, write_table

__all__ = ["ENDINGS", "Row", "name_key", "read_table", "write_frame", "write_table"]
