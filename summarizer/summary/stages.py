"""Runs the four filters for one method and point of view."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from summarizer.records import Background, Pattern
from summarizer.summary.appraisal.claims import DESCRIPTIONS
from summarizer.summary.combo import combo, salient
from summarizer.summary.corpus import Statement, count_by, occurrences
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
    search = count_by(novelty(scope.statements, seeds), lambda s: s.label)
    patterns = combo(first, second, seeds, search, background.counts)
    kept = salient(first, patterns, "relevance")

    view = VIEWS[scope.options.view]
    if view.name == "auto":
        view = _prominent_view(patterns, first)
    answering = view.answers or {s.pattern for s in kept if s.predicate not in DESCRIPTIONS}

    kept += salient(second, patterns, "connectivity")
    if method == "evidence":
        own = [s for s in first if s.pattern in view.patterns]
        own += _onward(own, [s for s in second if s.pattern in view.patterns], view, seeds)
        kept = list({id(s): s for s in (*kept, *own)}.values())
    elif method in ("schema", "centrality"):
        fitting = [s for s in scope.statements if s.pattern in view.schema or not view.schema]
        relevant = relevance(fitting, seeds)
        first = novelty(relevant, seeds)
        connected = _onward(first, fitting, view, seeds)
        second = novelty(connected)
        kept = hahn_reimer(first + second, view.common, scope.options.more_relations)
        kept = centrality(kept, seeds) if method == "centrality" else kept
    counts = {
        "extracted": occurrences(scope.statements),
        "relevance": occurrences(relevant),
        "connectivity": occurrences(relevant + connected),
        "novelty": occurrences(first + second),
    }
    return Filtered(view, answering, patterns, first, kept, counts)


def _onward(
    relevant: Sequence[Statement], others: Sequence[Statement], view: View, seeds: Container[str]
) -> list[Statement]:
    """What a view draws beyond the seed, such as exercise AFFECTS blood pressure."""
    leading_on = (s for s in relevant if s.predicate not in view.dead_ends)
    return concept_connectivity(others, leading_on, seeds)


def _prominent_view(patterns: Sequence[Pattern], relevant: Sequence[Statement]) -> View:
    """The view that Combo's best pattern belongs to; if none stands out, the commonest's."""
    prominent = [p[1:4] for p in patterns if p.tier == "relevance" and p.kept and p.combo > 0]
    counts = count_by(relevant, lambda s: s.pattern)
    commonest = sorted(counts, key=lambda pattern: (-counts[pattern], pattern))
    for subject, label, target in prominent or commonest:
        predicate = label.removeprefix("NEG_")
        for view in VIEWS.values():
            if predicate in view.names and (subject, predicate, target) in view.answers:
                return view
    return VIEWS["auto"]
