"""A summary's graph as GraphML, for Cytoscape and Gephi."""

import io
from collections.abc import Sequence

import networkx as nx

from summarizer.files.strings import printable
from summarizer.records import Concept, Summary
from summarizer.summary.answers.warnings import (
    SafetyWarning,
    listed_warnings,
    stated_as,
    warnings_of,
)
from summarizer.vocabulary.semantic_types import group, group_name


def summary_to_graphml(summary: Summary, notes: Sequence[str]) -> str:
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    seeds = " + ".join(seed.name for seed in summary.seeds)
    graph.graph.update(
        name=printable(f"{seeds}: {summary.found_view}"),
        method=summary.method,
        notes=printable(" | ".join(notes)),
    )
    ends = (end for edge in summary.edges for end in (edge.subject, edge.object))
    for concept in dict.fromkeys([*summary.seeds, *ends]):
        if printable(concept.id) not in graph:
            graph.add_node(printable(concept.id), **_node(concept), seed=concept in summary.seeds)
    for rank, answer in enumerate(summary.answers, 1):
        if answer.concept.id in graph:
            graph.nodes[answer.concept.id].update(rank=rank, group=printable(answer.group))
    for answer in (*summary.answers, *summary.unsupported):
        if answer.concept.id in graph:
            graph.nodes[answer.concept.id]["warnings"] = _joined(warnings_of(answer))
    for number, edge in enumerate(summary.edges):
        tally = edge.tally
        pmids = {"for": tally.supporting, "against": tally.against, "studied": tally.studied}
        graph.add_edge(
            printable(edge.subject.id),
            printable(edge.object.id),
            # Gephi drops edges whose ids repeat, as networkx's own keys would.
            key=f"e{number}",
            label=edge.predicate,
            interaction=edge.predicate,
            weight=float(sum(map(len, pmids.values()))),
            contested=edge.contested,
            warnings=" ".join(sorted({stated_as(i.predication) for i in edge.evidence} - {""})),
            **{stance: len(papers) for stance, papers in pmids.items()},
            **{f"pmids_{stance}": " ".join(papers) for stance, papers in pmids.items()},
        )
    output = io.BytesIO()
    nx.write_graphml_xml(graph, output)
    return output.getvalue().decode()


def _node(concept: Concept) -> dict[str, str]:
    """Cytoscape shows `name`, and Gephi `label`."""
    name = printable(concept.name)
    return {
        "name": name,
        "label": name,
        "semantic_type": printable(concept.type),
        "semantic_group": group_name(group(concept.type)),
        "warnings": _joined(listed_warnings(concept)),
    }


def _joined(warnings: Sequence[SafetyWarning]) -> str:
    return printable(" | ".join(map(str, warnings)))
