"""The stored citations, searchable with no connection."""
