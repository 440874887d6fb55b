"""One module an input format. `read` takes any input, and tells which by its content."""

from summarizer.formats.entries import BadRecord, BarePmid, Deletion, Doubt, Entry, TableRow
from summarizer.formats.reading import read, read_citations

__all__ = [
    "BadRecord",
    "BarePmid",
    "Deletion",
    "Doubt",
    "Entry",
    "TableRow",
    "read",
    "read_citations",
]
