"""An answer's reported harms, one for each condition however the papers worded it."""

from collections import defaultdict
from typing import NamedTuple

from semmed.web.wording import GRAVE
from summarizer.records import Answer, Edge, Evidence


class Harm(NamedTuple):
    """`warnings` are the sentences that say contraindicated or withdrawn."""

    key: str
    name: str
    papers: int
    edges: list[Edge]
    warnings: list[Evidence]


def harms_of(answer: Answer) -> list[Harm]:
    """In the summary's order: the gravest first, then the best attested."""
    by_condition: dict[str, list[Edge]] = defaultdict(list)
    for edge in answer.harms:
        by_condition[edge.object.id].append(edge)
    return [_harm(edges) for edges in by_condition.values()]


def _harm(edges: list[Edge]) -> Harm:
    subject, condition = edges[0].subject, edges[0].object
    warnings = [e for edge in edges for e in edge.evidence if e.predication.qualifier in GRAVE]
    said = {item.predication.qualifier for item in warnings}
    name = condition.name
    if said:
        name = f"Contraindicated in {name}" if "contraindicated" in said else f"Withdrawn ({name})"
    pmids = {item.paper.citation.pmid for item in warnings} or {
        pmid for edge in edges for pmid in edge.tally.supporting
    }
    return Harm(f"harm:{subject.id}|{condition.id}", name, len(pmids), edges, warnings)
