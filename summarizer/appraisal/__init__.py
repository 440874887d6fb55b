"""Reads, once a citation, how its study was done and what came of it."""

from pathlib import Path

TABLES = Path(__file__).parent / "tables"
