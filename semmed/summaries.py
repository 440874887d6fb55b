"""Summarizes a stored search, and says where the summary came from. Never fetches or extracts."""

from collections import Counter
from dataclasses import replace
from functools import partial

from semmed import backgrounds, runtime, searches
from semmed.corpora import corpus_of, derived
from semmed.labels.flags import with_label_flags
from semmed.models import Search
from semmed.progress import Progress, is_running, progress
from summarizer.records import Background, Options, Summary
from summarizer.summary import Corpus, count_background, suggest_seeds, summarize

__all__ = ["SAMPLE_LABEL", "corpus_of", "provenance", "summarize_search"]

SAMPLE_LABEL = "2021 sample, not current evidence"
# A smaller background says more about chance than about the seed's literature.
MIN_BACKGROUND_CITATIONS = 50
_SOURCES = {"builtin": "SemMed's extractor", "semrep": "SemRep", "semmeddb": "SemMedDB"}


def summarize_search(
    search: Search, options: Options, background: Background | None = None
) -> Summary:
    """Works on a search that is still running. Raises SeedError for a seed it cannot place."""
    state = progress(search)
    if background is None and (second := _background_search(search, options)):
        background = derived(second, "background", partial(_counted, second))
    summary = derived(
        search,
        (options, background and background.description),
        lambda corpus: summarize(corpus, options, background, search.topic),
    )
    summary = with_label_flags(summary)
    return replace(summary, warnings=(*_warnings(search, state), *summary.warnings))


def provenance(search: Search) -> list[str]:
    """What was searched, and when, for the head of a page or an export."""
    state = progress(search)
    place = {"pubmed": "PubMed searched", "library": "Library searched"}.get(search.source)
    readers, plan = derived(search, "readers", _readers), searches.plan_of(search)
    return [
        *([SAMPLE_LABEL] if search.has_sample else []),
        *([f"Question: {plan.question}", *plan.notes] if not plan.verbatim else []),
        f"{place or 'Collection'}: {search.translation or search.query}",
        f"{state.read:,} of {state.total:,} citations, on {search.created:%Y-%m-%d}",
        *([state.message] if state.resumable or not state.read else []),
        *([f"Predications from {readers}"] if readers else []),
    ]


def _readers(corpus: Corpus) -> str:
    sources = Counter(paper.source for paper in corpus.papers.values())
    return ", ".join(f"{_SOURCES[name]} ({count:,})" for name, count in sorted(sources.items()))


def _background_search(search: Search, options: Options) -> Search | None:
    """The search's own background if it is of this seed, or else any that is cached."""
    own, vocabulary = search.background, runtime.vocabulary()
    if options.seeds:
        seed = options.seeds[0]
        concepts = [vocabulary.concept(seed), *vocabulary.lookup(seed)]
    else:
        concepts = derived(
            search,
            ("seed", options.view),
            lambda corpus: [*suggest_seeds(corpus, search.topic, options.view, 1)],
        )
    if not (concept := next(filter(None, concepts), None)):
        return None
    if own is None or own.seed != concept.id:
        own = backgrounds.cached(search.source, concept.id).first()
    return own if own and not own.outage and not is_running(own) else None


def _counted(second: Search, corpus: Corpus) -> Background | None:
    papers = corpus.papers.values()
    if len(papers) < MIN_BACKGROUND_CITATIONS:
        return None
    place = "PubMed" if second.source == Search.Source.PUBMED else "the library"
    description = (
        f"{len(papers):,} of {second.total:,} citations on {second.name} in {place}, "
        f"from the {backgrounds.YEARS} years to {second.created:%Y}"
    )
    return count_background(papers, runtime.vocabulary(), description)


def _warnings(search: Search, state: Progress) -> list[str]:
    warnings = [*([f"{SAMPLE_LABEL}."] if search.has_sample else []), *search.warnings]
    warnings += [f"{warning}." for warning in searches.plan_of(search).warnings]
    if state.resumable:
        warnings.append(state.message)
    if state.missing:
        warnings.append(f"These citations did not arrive: {_some(state.missing)}.")
    if state.skipped:
        warnings.append(
            f"These citations could not be read and count for nothing: {_some(state.skipped)}."
        )
    return warnings


def _some(pmids: tuple[str, ...]) -> str:
    more = f" and {len(pmids) - 10:,} more" if len(pmids) > 10 else ""
    return ", ".join(pmids[:10]) + more
