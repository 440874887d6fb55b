"""Reads the tables of rules, synonyms and schemas that ship beside the code."""

import csv
from pathlib import Path


def read_table(path: Path) -> list[dict[str, str]]:
    """Rows of a tab-separated table with a header. Blank lines and `#` comments are skipped."""
    lines = path.read_text(encoding="utf-8").splitlines()
    rows = (line for line in lines if line.strip() and not line.startswith("#"))
    return list(csv.DictReader(rows, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))
