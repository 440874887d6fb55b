"""Named sets of semantic types, such as NLM's `disorder` and `treatment`."""

from pathlib import Path

from summarizer.tables import read_table

_GROUPS: dict[str, frozenset[str]] = {}


def types(names: str) -> frozenset[str]:
    """The semantic types that a list of types and names of groups stands for."""
    return frozenset(member for name in names.split() for member in _GROUPS.get(name, (name,)))


for _row in read_table(Path(__file__).parent / "tables/type_groups.tsv"):
    _GROUPS[_row["name"]] = types(_row["members"])

CONDITION = types("condition")
GENE = types("gene")
INTERVENTION = types("intervention")
MEDICINE = types("medicine")
SUBSTANCE = types("substance")
