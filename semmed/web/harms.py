"""An answer's reported harms, one for each condition however the papers worded it."""

from collections import defaultdict
from typing import NamedTuple

from semmed.web.wording import GRAVE, Badge, badge
from summarizer.appraisal.harms import DEATH
from summarizer.records import Answer, Edge, Evidence
from summarizer.summary.voting import strongest_first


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


def badges_of(answer: Answer) -> list[Badge]:
    harms = harms_of(answer) if GRAVE.intersection(answer.flags) else []
    badges = []
    for flag in answer.flags:
        harm = next((harm for harm in harms if _raises(harm, flag)), None)
        badges.append(_warning(badge(flag), harm, answer) if harm else badge(flag))
    return badges


def _warning(plain: Badge, harm: Harm, answer: Answer) -> Badge:
    """Says how many papers and of whom, so that one sentence is not taken for a verdict."""
    label = f"{harm.papers} paper{'s' * (harm.papers != 1)}: {plain.label.lower()}"
    condition = harm.edges[0].object
    if plain.flag == "contraindicated" and all(e.object != condition for e in answer.edges):
        label += f" in {condition.name}"
    stated = harm.warnings or [i for e in harm.edges for i in e.evidence if i.stance == "for"]
    said = next((item.predication.sentence.text for item in strongest_first(stated)), "")
    description = f"“{said}”" if said else plain.description
    return plain._replace(label=label, description=description, shows=harm.key)


def _raises(harm: Harm, flag: str) -> bool:
    if flag == "raised-mortality":
        return bool(DEATH.search(harm.edges[0].object.name))
    return any(item.predication.qualifier == flag for item in harm.warnings)


def _harm(edges: list[Edge]) -> Harm:
    subject, condition = edges[0].subject, edges[0].object
    stated = (item for edge in edges for item in edge.evidence if item.stance != "studied")
    warnings = [item for item in stated if item.predication.qualifier in GRAVE]
    said = {item.predication.qualifier for item in warnings}
    name = condition.name
    if said:
        name = f"Contraindicated in {name}" if "contraindicated" in said else f"Withdrawn ({name})"
    pmids = {item.paper.citation.pmid for item in warnings} or {
        pmid for edge in edges for pmid in edge.tally.supporting
    }
    return Harm(f"harm:{subject.id}|{condition.id}", name, len(pmids), edges, warnings)
