"""A summary as a document: for printing, or as one HTML file that holds all it needs."""

import base64
import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.conf import settings
from django.template.loader import render_to_string

from semmed.web import evidence, listing
from semmed.web.harms import harms_of
from semmed.web.picture import picture
from semmed.web.shelves import shelves
from semmed.web.wording import familiar
from summarizer.records import Summary
from summarizer.summary import METHODS, VIEWS

NODES = 40
PRINTED_ANSWERS = 40
PRINTED_UNSUPPORTED = 15
_STYLES = "base", "evidence", "findings", "safety", "report"
_RELATIVE_IMPORT = re.compile(r'from "\.[./\w]*/(\w+)\.js"')


class Listed(NamedTuple):
    """A part of the ranked list. The print view has room only for `printed`.

    The first `tabled` of those have their table of findings, and the rest their best result.
    """

    title: str
    description: str
    rows: Sequence[tuple[listing.Row, evidence.Selection]]
    printed: Sequence[tuple[listing.Row, evidence.Selection]]
    tabled: int


def report(summary: Summary, provenance: Sequence[str]) -> dict[str, Any]:
    """What the print view and the file have in common."""
    answers = listing.rows(summary.answers, summary)
    unsupported = shelves(listing.rows(summary.unsupported, summary), summary.found_view)
    lists = [
        _listed("Answers, best first", "", answers, PRINTED_ANSWERS),
        *(_listed(s.title, s.description, s.rows, PRINTED_UNSUPPORTED) for s in unsupported),
    ]
    seeds = " and ".join(map(familiar, summary.seeds)) or "No seed"
    return {
        "title": f"{seeds}: {VIEWS[summary.found_view].label.lower()}",
        "summary": summary,
        "method": METHODS[summary.method],
        "provenance": provenance,
        "warnings": [w for w in summary.warnings if {w, w.rstrip(".")}.isdisjoint(provenance)],
        "lists": [part for part in lists if part.rows],
        "graph": picture(summary, NODES),
    }


def render(summary: Summary, provenance: Sequence[str]) -> str:
    context = report(summary, provenance)
    others = list(_other_selections(summary, context["graph"]))
    context["concepts"] = list(_other_concepts(summary, context["graph"]))
    pairs = [evidence.of_comparison(comparison) for comparison in summary.comparisons]
    harms = [evidence.of_harm(h) for answer in evidence.ranked(summary) for h in harms_of(answer)]
    answers = [selection for part in context["lists"] for _, selection in part.rows]
    citations = {
        card.paper.citation.pmid: card.paper.citation
        for selection in (*answers, *others, *pairs, *harms)
        for group in selection.groups
        for card in group.cards
    }
    sections = {"Head to head": pairs, "Reported harms": harms, "Statements in the graph": others}
    context |= {"sections": sections.items(), "citations": citations.values(), **_assets()}
    return render_to_string("web/standalone.html", context)


def _listed(title: str, description: str, rows: Sequence[listing.Row], printed: int) -> Listed:
    opened = [(row, evidence.of_answer(row.answer)) for row in rows]
    return Listed(title, description, opened, opened[:printed], printed // 4)


def _other_selections(summary: Summary, graph: dict[str, Any]) -> Iterator[evidence.Selection]:
    """The arrows that are not the whole of an answer, and so need a section of their own."""
    drawn = {edge["id"] for edge in graph["edges"]}
    listed = {a.edges[0].key for a in evidence.ranked(summary) if len(a.edges) == 1}
    for edge in summary.edges:
        if edge.key not in listed and f"edge:{edge.key}" in drawn:
            yield evidence.of_edge(edge)


def _other_concepts(summary: Summary, graph: dict[str, Any]) -> Iterator[evidence.Selection]:
    """The seeds, and other nodes that are not answers, each with its arrows in the picture."""
    drawn = {edge["id"] for edge in graph["edges"]}
    listed = {f"node:{answer.concept.id}" for answer in evidence.ranked(summary)}
    for node in graph["nodes"]:
        if node["id"] not in listed:
            chosen = evidence.select(summary, node["id"])
            yield replace(chosen, edges=[e for e in chosen.edges if f"edge:{e.key}" in drawn])


def _assets() -> dict[str, str]:
    """The page's own styles and modules as data addresses, under a policy that allows no host."""
    static = settings.ASSETS_DIR / "static"
    styles = "".join((static / f"css/{name}.css").read_text(encoding="utf-8") for name in _STYLES)
    modules = {}
    for path in (static / "js/report.js", *sorted(static.glob("js/graph/*.js"))):
        source = path.read_text(encoding="utf-8")
        modules[path.stem] = _address(_RELATIVE_IMPORT.sub(r'from "\1"', source))
    import_map = json.dumps({"imports": modules})
    digest = base64.b64encode(hashlib.sha256(import_map.encode()).digest()).decode()
    return {
        "styles": _address(styles, "css"),
        "vis": _address((settings.VIS_NETWORK_DIR / "vis-network.min.js").read_text("utf-8")),
        "import_map": import_map,
        "script": modules["report"],
        "policy": f"default-src 'none'; style-src data:; script-src data: 'sha256-{digest}'",
    }


def _address(source: str, kind: str = "javascript") -> str:
    return f"data:text/{kind};charset=utf-8;base64,{base64.b64encode(source.encode()).decode()}"
