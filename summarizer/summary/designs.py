"""Study designs: their weights, and how a citation's indexing or its text reveals one."""

from collections.abc import Mapping
from typing import cast

from summarizer.records import Citation, Design
from summarizer.summary.type_groups import TABLES
from summarizer.tables import read_table

_ROWS = {cast(Design, row["name"]): row for row in read_table(TABLES / "designs.tsv")}

DESIGNS: Mapping[Design, str] = {name: row["label"] for name, row in _ROWS.items()}
WEIGHTS: Mapping[Design, float] = {name: float(row["weight"]) for name, row in _ROWS.items()}


def design(citation: Citation) -> Design:
    return "unknown"
