"""Runs the four filters for one method and point of view."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from summarizer.predicates import DESCRIPTIONS
from summarizer.records import Background, Pattern
from summarizer.summary.combo import combo, salient
from summarizer.summary.corpus import Statement, count_by, occurrences
from summarizer.summary.filters import concept_connectivity, connectivity, novelty, relevance
from summarizer.summary.inquiry import Inquiry
from summarizer.summary.methods.saliency import centrality, hahn_reimer
from summarizer.summary.views import VIEWS, TypePattern, View


@dataclass(frozen=True)
class Filtered:
    """What is left of the statements after each filter.

    `relevant` holds those about the seed and `kept` those that are also salient; the novelty
    filter has taken vague ones out of both. A statement answers the point of view if its subject
    type, predicate and object type are in `answering`. `patterns` are Combo's scores.
    """

    view: View
    answering: Container[TypePattern]
    patterns: Sequence[Pattern]
    relevant: Sequence[Statement]
    kept: Sequence[Statement]
    counts: dict[str, int]


def run_filters(inquiry: Inquiry, background: Background) -> Filtered:
    seeds, saliency = inquiry.under, inquiry.method.saliency
    relevant = relevance(inquiry.statements, seeds)
    connected = connectivity(inquiry.statements, relevant, seeds)
    first, second = novelty(relevant, seeds), novelty(connected)
    search = count_by(novelty(inquiry.statements, seeds), lambda s: s.label)
    patterns = combo(first, second, seeds, search, background.counts)
    kept = salient(first, patterns, "relevance")

    view = VIEWS[inquiry.options.view]
    if view.name == "auto":
        view = _prominent_view(patterns, first)
    answering = view.answers or {s.pattern for s in kept if s.predicate not in DESCRIPTIONS}

    kept += salient(second, patterns, "connectivity")
    if saliency == "combo-and-view":
        own = [s for s in first if s.pattern in view.patterns]
        own += _onward(own, [s for s in second if s.pattern in view.patterns], view, seeds)
        kept = list({id(s): s for s in (*kept, *own)}.values())
    elif saliency != "combo":
        fitting = [s for s in inquiry.statements if s.pattern in view.schema or not view.schema]
        relevant = relevance(fitting, seeds)
        first = novelty(relevant, seeds)
        connected = _onward(first, fitting, view, seeds)
        second = novelty(connected)
        kept = hahn_reimer(first + second, view.common, inquiry.options.more_relations)
        kept = centrality(kept, seeds) if saliency == "centrality" else kept
    counts = {
        "extracted": occurrences(inquiry.statements),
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
