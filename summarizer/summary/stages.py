"""Runs the four filters for one method and point of view."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass

from summarizer.records import Background, Pattern
from summarizer.summary.combo import combo, salient
from summarizer.summary.corpus import Statement
from summarizer.summary.filters import concept_connectivity, connectivity, novelty, relevance
from summarizer.summary.saliency import centrality, hahn_reimer
from summarizer.summary.scope import Scope
from summarizer.summary.views import VIEWS, TypePattern, View


@dataclass(frozen=True)
class Filtered:
    """`relevant` and `kept` are novel. `answering` holds the patterns that make the list."""

    view: View
    answering: Container[TypePattern]
    patterns: Sequence[Pattern]
    relevant: Sequence[Statement]
    kept: Sequence[Statement]
    counts: dict[str, int]


def run_filters(scope: Scope, background: Background) -> Filtered:
    seeds, method = scope.under, scope.options.method
    relevant = relevance(scope.statements, seeds)
    connected = connectivity(scope.statements, relevant, seeds)
    first, second = novelty(relevant, seeds), novelty(connected)
    search = Counter(s.label for s in novelty(scope.statements, seeds))
    patterns = combo(first, second, seeds, search, background.counts)

    view = VIEWS[scope.options.view]
    answering: Container[TypePattern] = view.answers
    if view.name == "auto":
        view = _prominent_view(patterns, first)
        answering = view.answers or {s.pattern for s in salient(first, patterns, "relevance")}

    kept = salient(first, patterns, "relevance") + salient(second, patterns, "connectivity")
    if method == "evidence":
        own = [s for s in first if s.pattern in view.patterns]
        kept = own + [s for s in kept if s.pattern not in view.patterns or not _has(s, seeds)]
        kept += _context(second, own, view, patterns, seeds)
    elif method in ("schema", "centrality"):
        relevant, connected = _within_schema(scope, view)
        first, second = novelty(relevant, seeds), novelty(connected)
        kept = hahn_reimer(first + second, view.common, scope.options.more_relations)
        kept = centrality(kept, seeds) if method == "centrality" else kept
    counts = {
        "extracted": len(scope.statements),
        "relevance": len(relevant),
        "connectivity": len(relevant) + len(connected),
        "novelty": len(first) + len(second),
    }
    return Filtered(view, answering, patterns, first, kept, counts)


def _has(statement: Statement, seeds: Container[str]) -> bool:
    return statement.subject.id in seeds or statement.object.id in seeds


def _context(
    connected: Sequence[Statement],
    own: Sequence[Statement],
    view: View,
    patterns: Sequence[Pattern],
    seeds: Container[str],
) -> list[Statement]:
    """What the view draws beyond the seed, such as exercise AFFECTS blood pressure."""
    already = {p[1:4] for p in patterns if p.kept and p.tier == "connectivity"}
    onward = [s for s in own if s.predicate not in view.dead_ends]
    return [
        s
        for s in concept_connectivity(connected, onward, seeds)
        if s.pattern in view.patterns and (s.subject.type, s.label, s.object.type) not in already
    ]


def _within_schema(scope: Scope, view: View) -> tuple[list[Statement], list[Statement]]:
    fitting = [s for s in scope.statements if s.pattern in view.schema or not view.schema]
    relevant = relevance(fitting, scope.under)
    onward = novelty((s for s in relevant if s.predicate not in view.dead_ends), scope.under)
    return relevant, concept_connectivity(fitting, onward, scope.under)


def _prominent_view(patterns: Sequence[Pattern], relevant: Sequence[Statement]) -> View:
    """The view that Combo's best pattern belongs to; if none stands out, the commonest's."""
    prominent = [p[1:4] for p in patterns if p.tier == "relevance" and p.kept and p.combo > 0]
    counts = Counter(s.pattern for s in relevant)
    commonest = sorted(counts, key=lambda pattern: (-counts[pattern], pattern))
    for subject, label, target in prominent or commonest:
        predicate = label.removeprefix("NEG_")
        for view in VIEWS.values():
            if predicate in view.names and (subject, predicate, target) in view.answers:
                return view
    return VIEWS["auto"]
