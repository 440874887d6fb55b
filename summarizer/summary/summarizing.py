"""From a corpus and a reader's options to a summary."""

from collections.abc import Iterable, Sequence

from summarizer.appraisal.designs import DESIGNS
from summarizer.errors import SemMedError
from summarizer.records import Answer, Background, Edge, Options, Summary
from summarizer.summary.answers.comparisons import head_to_head
from summarizer.summary.answers.harms import with_harms
from summarizer.summary.answers.ranking import by_answer, rank_by_evidence, rank_by_occurrences
from summarizer.summary.answers.threshold import SET_ASIDE
from summarizer.summary.background import default_background
from summarizer.summary.cautions import cautions
from summarizer.summary.corpus import Corpus, Statement, count_by, occurrences
from summarizer.summary.edges import gather
from summarizer.summary.filters import novelty, relevance
from summarizer.summary.graph import by_importance, outward
from summarizer.summary.inquiry import Inquiry, select
from summarizer.summary.methods import METHODS
from summarizer.summary.methods.baseline import frequent_terms
from summarizer.summary.stages import Filtered, run_filters
from summarizer.summary.tautologies import restating
from summarizer.summary.views import VIEWS

# Away from the ranked list, one paper is not enough for the evidence method to draw an edge.
_CONTEXT_PAPERS = 2


def summarize(
    corpus: Corpus, options: Options, background: Background | None = None, query: str = ""
) -> Summary:
    """With no background, the default table is used. `query` only helps to choose a seed."""
    _check(options)
    background = background or default_background()
    inquiry = select(corpus, options, query)
    filtered = run_filters(inquiry, background)
    answering, context = _edges(inquiry, filtered)
    ranked = with_harms(_rank(answering, inquiry, filtered), inquiry)
    answers = [answer for answer in ranked if _is_listed(answer, options)]
    unsupported = [answer for answer in ranked if not _is_listed(answer, options)]
    if inquiry.method.weighs_evidence:
        # One step beyond the seed, and only through an answer: not to all else that ISA a neoplasm.
        near = {*inquiry.under, *(answer.concept.id for answer in answers)}
        context = [e for e in context if e.subject.id in near or e.object.id in near]
    edges = outward(by_importance(answers, unsupported, context), inquiry.seeds)
    about_seed = {item.paper.citation.pmid for s in filtered.relevant for item in s.evidence}
    named = {c.id for s in filtered.relevant for c in (s.subject, s.object)} - inquiry.broader
    return Summary(
        seeds=inquiry.seeds,
        view=options.view,
        found_view=filtered.view.name,
        method=options.method,
        citations=len(corpus),
        years=inquiry.years,
        background=background.description,
        stages={**filtered.counts, "saliency": _saliency(edges, filtered.kept)},
        patterns=tuple(filtered.patterns),
        answers=tuple(answers),
        unsupported=tuple(unsupported),
        edges=tuple(edges),
        comparisons=tuple(head_to_head([*answers, *unsupported], about_seed, inquiry)),
        warnings=tuple(cautions(inquiry, filtered, background, answers)),
        included=len(inquiry.papers),
        narrower=tuple(
            corpus.concepts[i] for i, seed in inquiry.under.items() if i != seed.id and i in named
        ),
        populations=options.populations,
        standings=inquiry.standings,
        focus=inquiry.focus,
    )


def _check(options: Options) -> None:
    for kind, chosen, known in (
        ("point of view", [options.view], VIEWS),
        ("method", [options.method], METHODS),
        ("study design", sorted(options.designs), DESIGNS),
    ):
        if unknown := [name for name in chosen if name not in known]:
            raise SemMedError(f"no {kind} is called “{unknown[0]}”; use one of {', '.join(known)}")
    first, last = options.year_from, options.year_to
    if first is not None and last is not None and first > last:
        raise SemMedError(f"the first year, {first}, is after the last, {last}; swap them")


def _edges(inquiry: Inquiry, filtered: Filtered) -> tuple[list[Edge], list[Edge]]:
    """The edges that answer the view, and the rest. Each has every paper's word on it."""
    seeds, method = inquiry.under, inquiry.method
    about_seed = [*filtered.relevant, *novelty(relevance(inquiry.retracted, seeds), seeds)]
    answering = {s.triple for s in about_seed if s.pattern in filtered.answering}
    wanted = {s.triple for s in filtered.kept}
    least = inquiry.options.min_papers
    if method.counts_terms:
        wanted = answering
    elif method.weighs_evidence:
        least = max(least, _CONTEXT_PAPERS)
        counts = count_by(filtered.kept, lambda s: s.triple)
        wanted = answering | {triple for triple, count in counts.items() if count >= least}
        wanted -= {s.triple for s in restating(about_seed, inquiry.seeds)}
    chosen = [s for s in (*inquiry.statements, *inquiry.retracted) if s.triple in wanted]
    answers, context = [], []
    for edge in gather(chosen, inquiry.corpus.concepts, seeds):
        said = edge.evidence[0].predication
        triple = said.subject.concept.id, edge.predicate, said.object.concept.id
        if triple in answering and not (edge.subject.id in seeds and edge.object.id in seeds):
            answers.append(edge)
        elif len(edge.tally.supporting) + len(edge.tally.against) >= least:
            context.append(edge)
    return answers, context


def _rank(edges: Sequence[Edge], inquiry: Inquiry, filtered: Filtered) -> list[Answer]:
    if inquiry.method.weighs_evidence:
        ranked = rank_by_evidence(edges, inquiry)
    else:
        own = by_answer(edges, inquiry)
        counts = {
            concept: sum(not e.paper.citation.retracted for edge in its for e in edge.evidence)
            for concept, its in own.items()
        }
        if inquiry.method.counts_terms:
            counts = frequent_terms(inquiry, filtered.view)
        ranked = rank_by_occurrences(counts, own, inquiry)
    return [answer for answer in ranked if _has_papers(answer, inquiry.options)]


def _has_papers(answer: Answer, options: Options) -> bool:
    tally = answer.tally
    papers = len(tally.supporting)
    if not _is_listed(answer, options):
        papers += len(tally.against) + len(tally.studied)
    return options.min_papers <= max(papers, 1)


def _is_listed(answer: Answer, options: Options) -> bool:
    return METHODS[options.method].counts_terms or SET_ASIDE.isdisjoint(answer.flags)


def _saliency(edges: Iterable[Edge], kept: Iterable[Statement]) -> int:
    """How many of the salient statements are connected to the seed, and so in the summary."""
    drawn = {id(item) for edge in edges for item in edge.evidence}
    return occurrences(s for s in kept if id(s.evidence[0]) in drawn)
