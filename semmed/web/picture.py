"""Styles a summary's graph: colour by semantic group and predicate, width by papers."""

from collections.abc import Mapping
from math import sqrt
from typing import Any

import networkx as nx

from semmed.web import wording
from semmed.web.basis import divided
from semmed.web.cards import of_edges
from semmed.web.evidence import ranked
from semmed.web.harms import graph_marks
from semmed.web.listing import FULL_BAR
from semmed.web.network import network_data
from summarizer.records import Answer, Edge, Summary
from summarizer.summary import to_graph
from summarizer.summary.findings.table import findings_of
from summarizer.summary.voting import Standing, standing, votes

MAX_NODES = 500
MAX_EDGES = 1200
# The line that draws each standing, by its name in static/js/graph/legend.js.
_LINES: Mapping[Standing, str] = {
    "supported": "supported",
    "contested": "contested",
    "divided": "divided",
    "mostly-failed": "against",
    "only-studied": "studied",
    "retracted": "studied",
}


def picture(summary: Summary, nodes: int = MAX_NODES) -> dict[str, list[dict[str, Any]]]:
    """Ids are the keys that `evidence.select` takes. Nodes and edges are most important first."""
    graph = to_graph(summary, nodes)
    edges = _kept(summary, graph)
    most = max([FULL_BAR, *map(_papers, edges)])
    papers: dict[str, int] = {}
    for edge in edges:
        for end in edge.subject.id, edge.object.id:
            papers[end] = max(papers.get(end, 0), _papers(edge))
    # A concept that is drawn for some other statement must not wear its standing as an answer.
    drawn = {edge.key for edge in edges}
    answers = [a for a in ranked(summary) if any(edge.key in drawn for edge in a.edges)]
    papers |= {answer.concept.id: min(_papers(answer), most) for answer in answers}
    groups = {answer.concept.id: answer.group for answer in answers}
    unsupported = groups.keys() & {answer.concept.id for answer in summary.unsupported}
    marks = graph_marks(summary)
    styled: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    for concept_id, node in graph.nodes(data=True):
        kind = wording.kind(node["concept"])
        styled.add_node(
            f"node:{concept_id}",
            label=wording.familiar(node["concept"]) + marks.get(concept_id, ""),
            kind=kind.label,
            tone=kind.tone,
            shape=kind.shape,
            size=round(3.5 + 5 * sqrt(papers.get(concept_id, 0) / most), 1),
            cluster=groups.get(concept_id, ""),
            central=node["seed"],
            ringed=concept_id in unsupported,
        )
    for rank, edge in enumerate(edges):
        ends = f"node:{edge.subject.id}", f"node:{edge.object.id}"
        aside = not any(styled.nodes[end]["central"] for end in ends)
        styled.add_edge(*ends, rank=rank, aside=aside, **_style(edge, most))
    data = network_data(styled)
    data["edges"].sort(key=lambda edge: edge["rank"])
    return data


def _kept(summary: Summary, graph: "nx.MultiDiGraph[str]") -> list[Edge]:
    """Past MAX_EDGES, only the edges that bring a node in."""
    kept: list[Edge] = []
    reached: set[str] = set()
    for edge in summary.edges:
        ends = edge.subject.id, edge.object.id
        wanted = len(kept) < MAX_EDGES or not reached.issuperset(ends)
        if wanted and graph.has_edge(*ends, edge.predicate):
            kept.append(edge)
            reached.update(ends)
    return kept


def _papers(claim: Answer | Edge) -> int:
    return max(1, len(claim.tally.supporting) + len(claim.tally.against))


def _undecided(edge: Edge) -> str:
    """Why a claim has no paper for or against it."""
    return next(divided(of_edges([edge]))).label.lower()


def _is_warning(edge: Edge) -> bool:
    stated = (item.predication for item in edge.evidence if item.stance != "studied")
    return all(p.qualifier == "contraindicated" for p in stated)


def _style(edge: Edge, most: int) -> dict[str, Any]:
    verb, tally = wording.verb(edge.predicate), edge.tally
    line = _LINES[standing(votes(edge.evidence))]
    labels = {
        "supported": verb.words,
        "contested": f"{verb.words}: contested",
        "divided": f"{verb.words}? divided",
        "against": f"{verb.words}: mostly against" if tally.supporting else verb.negated,
    }
    label = labels.get(line) or f"{verb.words}? {_undecided(edge)}"
    if line == "against" and _is_warning(edge):
        label = "contraindicated in"
    counts = f"{len(tally.supporting)} for, {len(tally.against)} against"
    best = findings_of([edge]).best
    found = f". {best}" if best else ""
    return {
        "id": f"edge:{edge.key}",
        "label": label,
        "title": f"{wording.claim(edge)}: {counts}, {len(tally.studied)} undecided{found}",
        "verb": verb.words,
        "standing": line,
        "tone": verb.tone,
        "width": round(0.7 + 3.3 * sqrt(_papers(edge) / most), 1),
    }
