"""UMLS semantic types, by their four-letter abbreviations, and the groups that they fall into."""

from pathlib import Path

from summarizer.tables import read_table

_ROWS = read_table(Path(__file__).parent / "tables/semantic_types.tsv")
GROUPS = {row["type"]: row["group"] for row in _ROWS}
TYPES_BY_TUI = {row["tui"]: row["type"] for row in _ROWS}
_TYPE_NAMES = {row["type"]: row["name"] for row in _ROWS}
_GROUP_NAMES = {
    "ACTI": "Activities & Behaviors",
    "ANAT": "Anatomy",
    "CHEM": "Chemicals & Drugs",
    "CONC": "Concepts & Ideas",
    "DEVI": "Devices",
    "DISO": "Disorders",
    "GENE": "Genes & Molecular Sequences",
    "GEOG": "Geographic Areas",
    "LIVB": "Living Beings",
    "OBJC": "Objects",
    "OCCU": "Occupations",
    "ORGA": "Organizations",
    "PHEN": "Phenomena",
    "PHYS": "Physiology",
    "PROC": "Procedures",
}


def group(semantic_type: str) -> str:
    """`CHEM` for `phsu`. An unknown type counts as a concept or idea."""
    return GROUPS.get(semantic_type, "CONC")


def group_name(semantic_group: str) -> str:
    return _GROUP_NAMES.get(semantic_group, semantic_group)


def type_name(semantic_type: str) -> str:
    return _TYPE_NAMES.get(semantic_type, semantic_type)
